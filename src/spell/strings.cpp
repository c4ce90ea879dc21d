#include "spell/strings.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "json/string.hpp"
#include "spell/catalogue.hpp"

namespace jostle::spell {
namespace {

void append(std::string& out, Form form, char32_t code, std::string_view as_written) {
  switch (form) {
    case Form::keep: out += as_written; break;
    case Form::shortest: json::append_character(out, code); break;
    case Form::short_escape: out.append({'\\', json::short_escape(code)}); break;
    case Form::lower: json::append_unicode_escape(out, code, json::Hex::lower); break;
    case Form::upper: json::append_unicode_escape(out, code, json::Hex::upper); break;
  }
}

/// Calls `visit(span, text)` for each character that the splice writes differently.
template <typename Visit>
void for_each_change(const json::Document& document, const json::Splice& splice, Visit visit) {
  std::string_view text = splice.text;
  for (json::Offset at = splice.span.begin; at < splice.span.end;) {
    const json::Span span{at, at + json::first_character(document.text({at, splice.span.end})).size};
    const std::string_view written = text.substr(0, json::first_character(text).size);
    if (written != document.text(span)) visit(span, written);
    text.remove_prefix(written.size());
    at = span.end;
  }
}

bool is_letter(char32_t code) { return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z'); }
bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
bool is_punctuation(char32_t code) { return code >= ' ' && code < 0x80 && !is_letter(code) && !is_digit(code); }
bool has_short_form(char32_t code) { return json::needs_escape(code) && json::short_escape(code) != 0; }
Form form_if(bool condition, Form form) { return condition ? form : Form::keep; }

struct Row {
  std::string_view name;
  Rarity rarity;
  std::string_view description;
  Escaping escaping;
};

constexpr auto rows = std::to_array<Row>({
    {"non-ascii", Rarity::everyday, "non-ASCII as \\u00e9, with surrogate pairs",
     [](char32_t code, bool) { return form_if(code >= 0x7F, Form::lower); }},
    {"unescaped", Rarity::everyday, "every needless escape removed", [](char32_t, bool) { return Form::shortest; }},
    {"slash", Rarity::everyday, "/ as \\/",
     [](char32_t code, bool) { return form_if(code == '/', Form::short_escape); }},
    {"upper-hex", Rarity::unusual, "non-ASCII and controls as \\u00E9",
     [](char32_t code, bool) { return form_if(code >= 0x7F || code < ' ', Form::upper); }},
    {"long-escapes", Rarity::unusual, R"(\n as \u000a, \" as \u0022)",
     [](char32_t code, bool) { return form_if(json::needs_escape(code), Form::lower); }},
    {"short-escapes", Rarity::everyday, R"(\u000a as \n, \u0022 as \")",
     [](char32_t code, bool) { return form_if(has_short_form(code), Form::short_escape); }},
    {"punctuation", Rarity::unusual, "punctuation as \\u002f",
     [](char32_t code, bool escaped) { return form_if(is_punctuation(code) && !escaped, Form::lower); }},
    {"letters", Rarity::unusual, "ASCII letters as \\u0061",
     [](char32_t code, bool) { return form_if(is_letter(code), Form::lower); }},
    {"digits", Rarity::unusual, "digits as \\u0031",
     [](char32_t code, bool) { return form_if(is_digit(code), Form::lower); }},
    {"all", Rarity::unusual, "every character as \\u006A", [](char32_t, bool) { return Form::upper; }},
});

}  // namespace

void respell_text(const json::Document& document, json::Kind kind, Escaping escaping, const json::EditSink& out) {
  // Most bytes are plain ASCII that the spelling leaves alone.
  std::array<bool, 256> stays{};
  for (char32_t code = ' '; code < 0x80; ++code) {
    const Form form = escaping(code, false);
    stays[code] = !json::needs_escape(code) && (form == Form::keep || form == Form::shortest);
  }
  const auto stays_raw = [&stays](char byte) { return stays[static_cast<unsigned char>(byte)]; };
  std::string text;
  for (json::TokenId id = 0; id < document.size(); ++id) {
    if (document.kind(id) != kind || std::ranges::all_of(document.content(id), stays_raw)) continue;
    text.clear();
    for (std::string_view rest = document.content(id); !rest.empty();) {
      const auto [code, size] = json::first_character(rest);
      append(text, stays_raw(rest[0]) ? Form::keep : escaping(code, rest[0] == '\\'), code, rest.substr(0, size));
      rest.remove_prefix(size);
    }
    if (text != document.content(id)) out(json::Splice{{document[id].begin + 1, document[id].end - 1}, text});
  }
}

json::Edits divide(const json::Document& document, const json::Splice& splice) {
  std::size_t changes = 0;
  for_each_change(document, splice, [&](json::Span, std::string_view) { ++changes; });
  const std::size_t per_piece = (changes + 63) / 64;
  json::Edits pieces;
  std::size_t seen = 0;
  for_each_change(document, splice, [&](json::Span span, std::string_view written) {
    if (seen++ % per_piece == 0) pieces.emplace_back(json::Splice{{span.begin, span.begin}, ""});
    auto& piece = std::get<json::Splice>(pieces.back());
    piece.text.append(document.text({piece.span.end, span.begin})).append(written);
    piece.span.end = span.end;
  });
  return pieces;
}

std::vector<Spelling> string_spellings() {
  std::vector<Spelling> spellings;
  for (const json::Kind kind : {json::Kind::string, json::Kind::key}) {
    const bool key = kind == json::Kind::key;
    for (const Row& row : rows) {
      spellings.push_back(
          {formatted("{}-{}", key ? "key" : "value", row.name), key ? Group::key : Group::value, row.rarity,
           formatted("in {}: {}", key ? "keys" : "values", row.description),
           [kind, escaping = row.escaping](const json::Document& document, std::uint64_t, const json::EditSink& out) {
             respell_text(document, kind, escaping, out);
           }});
    }
  }
  return spellings;
}

}  // namespace jostle::spell

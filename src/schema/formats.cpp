#include "schema/formats.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "base/words.hpp"
#include "mutate/formats/format.hpp"
#include "schema/pattern.hpp"

namespace jostle::schema {
namespace {

using GrammarPart = std::pair<std::string_view, std::string_view>;

// From RFC 3339, 1123, 5321 and 3986. A part may use those below it.
// clang-format off
constexpr auto grammar_parts = std::to_array<GrammarPart>({
  {"<date>", R"((?:\d{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]))"
             R"(|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31))"
             R"(|(?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29))"},
  {"<time>", R"(<minute>:[0-5]\d(?:\.\d+)?(?:[Zz]|[+-]<minute>))"},
  {"<minute>", R"((?:[01]\d|2[0-3]):[0-5]\d)"},
  {"<hours>", R"(T(?:\d+H(?:\d+M(?:\d+S)?)?|\d+M(?:\d+S)?|\d+S))"},
  {"<email>", R"((?=[^@]{1,64}@)<atom>(?:\.<atom>)*@<host>)"},
  {"<atom>", R"([\w!#$%&'*+/=?^`{|}~-]+)"},
  {"<host>", R"((?=.{1,253}$)<label>(?:\.<label>)*)"},
  {"<label>", R"([A-Za-z\d](?:[A-Za-z\d-]{0,61}[A-Za-z\d])?)"},
  {"<uri>", R"([A-Za-z][A-Za-z\d+.-]*:<rest>)"},
  {"<relative>", R"((?![^/?#]*:)<rest>)"},
  {"<rest>", R"((?://(?:(?:<plain>|:)*@)?(?:<plain>*|\[<ipv6>\])(?::\d*)?(?=[/?#]|$)|(?!//)))"
             R"((?:<plain>|[:@/?])*(?:#(?:<plain>|[:@/?])*)?)"},
  {"<plain>", R"((?:[\w.~!$&'()*+,;=-]|%<hex>{2}))"},
  {"<ipv6>", R"((?:(?:<group>:){7}<group>|(?=(?::*[^:\]]+){0,7}:*(?:\]|$)))"
             R"((?:<group>(?::<group>)*)?::(?:<group>(?::<group>)*)?))"},
  {"<group>", "<hex>{1,4}"},
  {"<hex>", R"([\dA-Fa-f])"},
  {"<byte>", R"((?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))"},
  {"<pointer>", "(?:/(?:[^~/]|~[01])*)*"},
  {"<odd-host>", R"((?:^|[.@])..--|(?:^|[.@])\d+$|\.$)"},
  {"<not-ascii>", R"([^\x00-\x7f])"},
});

constexpr auto string_formats = std::to_array<StringFormat>({
  {"date-time", "date-time", "202%9-%M-%DT%H:%S:%SZ", "<date>[Tt]<time>", ":60"},
  {"date", "date", "202%9-%M-%D", "<date>"},
  {"time", "time", "%H:%S:%SZ", "<time>", R"(:\d\d:60)"},
  {"duration", "duration", "PT%bM", R"(P(?:\d+W|<hours>|(?:\d+D|\d+M(?:\d+D)?|\d+Y(?:\d+M(?:\d+D)?)?)(?:<hours>)?))"},
  {"uuid", "uuid", "%x%x%x%x-%x%x-4%9%x-8%9%x-%x%x%x%x%x%x", "<hex>{8}(?:-<hex>{4}){3}-<hex>{12}"},
  {"email", "email", "%g.%f@example.com", "<email>", R"(^"|\]$|@[^.]*$|<odd-host>)"},
  {"idn-email", "email", "%g.%f@example.com", "<email>", R"(^"|\]$|@[^.]*$|<odd-host>|<not-ascii>)"},
  {"hostname", "hostname", "%w.example.com", "<host>", "<odd-host>"},
  {"idn-hostname", "hostname", "%w.example.com", "<host>", "<odd-host>|<not-ascii>"},
  {"ipv4", "ipv4", "192.0.2.%b", R"(<byte>(?:\.<byte>){3})"},
  {"ipv6", "ipv6", "2001:db8::%1%x", "<ipv6>", R"(:\d+\.)"},
  {"uri", "uri", "https://example.com/%w/%w", "<uri>", R"(\[[^\]]*\.)"},
  {"iri", "uri", "https://example.com/%w/%w", "<uri>", R"(\[[^\]]*\.|<not-ascii>)"},
  {"uri-reference", "uri", "https://example.com/%w/%w", "<uri>|<relative>", R"(\[[^\]]*\.)"},
  {"iri-reference", "uri", "https://example.com/%w/%w", "<uri>|<relative>", R"(\[[^\]]*\.|<not-ascii>)"},
  {"uri-template", "", "https://example.com/%w/{id}", R"((?:[\w.~:/?#@&=+,;-]|\{\w+\})*)",
   R"([^\w.~:/?#@&=+,;{}-]|\{\w*[^\w}])"},
  {"json-pointer", "", "/jostle-absent/%w", "<pointer>"},
  {"relative-json-pointer", "", "%9/%w", R"((?:0|[1-9]\d*)(?:#|<pointer>))", R"(^\d+[+-])"},
  {"regex", "", "^%w[a-z]*$", "[^]*",
   R"(^(?!\^?(?:(?:[\w ./:@,=-]|\\[dws.]|\[\^?(?:a-z|A-Z|0-9|_)+\])[*+?]?)*\$?$))"},
  {"url", "uri", "https://example.com/%w/%w"},
  {"byte", "byte", "%x%x%x%x%x%x"},
  {"base64", "byte", "%x%x%x%x%x%x"},
  {"int64", "int64", "%1%9%9%9"},
  {"decimal", "decimal", "%b.%9%9"},
  {"semver", "version", "%9.%9.%9"},
  {"version", "version", "%9.%9.%9"},
  {"color", "color", "#%x%x%x"},
  {"hex", "hex", "%x%x%x%x%x%x%x%x"},
  {"language", "language"},
  {"unix-time", "unix-time", "17%9%9%9%9%9%9%9%9"},
  {"path", "", "jostle-absent/%w.txt"},
});
// clang-format on

Pattern with_grammar_parts(std::string text) {
  for (const auto& [name, part] : grammar_parts) text = replaced(std::move(text), name, part);
  return Pattern(std::move(text));
}

/// Compiled on first use.
struct FormatPatterns {
  std::once_flag once;
  std::optional<Pattern> grammar;
  std::optional<Pattern> unclear;
};

std::vector<std::string> filled_in(const StringFormat& format, std::string_view text, bool are_valid) {
  const mutate::formats::Format* const row = mutate::formats::find_format(format.row);
  if (row == nullptr) return {};
  std::vector<std::string> values;
  std::optional<mutate::formats::Parts> parts = text.empty() ? std::nullopt : row->read(text);
  if (!parts) {
    text = row->example;
    parts = row->read(text);
    if (are_valid) values.emplace_back(text);
  }
  const mutate::formats::Reading reading{row, text, parts.value_or(mutate::formats::Parts())};
  for (const std::string_view pattern : are_valid ? row->valid : row->nearly_valid) {
    if (std::optional<std::string> value = reading.fill(pattern)) values.push_back(std::move(*value));
  }
  return values;
}

}  // namespace

const StringFormat* string_format(std::string_view name) {
  const auto* const row = std::ranges::find(string_formats, name, &StringFormat::name);
  return row == string_formats.end() ? nullptr : row;
}

Validity check_format(std::string_view format, std::string_view text) {
  const StringFormat* const row = string_format(format);
  if (row == nullptr || row->grammar.empty()) return Validity::valid;
  static std::array<FormatPatterns, string_formats.size()> compiled;
  FormatPatterns& patterns = compiled[static_cast<std::size_t>(row - string_formats.data())];
  std::call_once(patterns.once, [&] {
    patterns.grammar = with_grammar_parts(formatted("^(?:{})$", row->grammar));
    if (!row->unclear.empty()) patterns.unclear = with_grammar_parts(std::string(row->unclear));
  });
  if (patterns.unclear && patterns.unclear->search(text).value_or(true)) return Validity::unclear;
  const std::optional<bool> matches = patterns.grammar->search(text);
  if (!matches) return Validity::unclear;
  return *matches ? Validity::valid : Validity::invalid;
}

bool all_find(Validity answer, const Schema& schema, NodeId node, json::Value value) {
  if (validity(schema, node, value, {.also_as_doubles = true}) != answer) return false;
  const json::Token& token = (*value.document)[value.id];
  const bool has_strings = token.is_text() || token.is_container();
  return !has_strings || validity(schema, node, value, {.check_format = check_format}) == answer;
}

std::vector<std::string> values_in_format(const StringFormat& format, std::string_view text) {
  return filled_in(format, text, true);
}

std::vector<std::string> values_near_format(const StringFormat& format, std::string_view text) {
  return filled_in(format, text, false);
}

}  // namespace jostle::schema

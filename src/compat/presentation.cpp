#include "compat/presentation.hpp"

#include <algorithm>
#include <vector>

#include "base/format.hpp"
#include "base/quantity.hpp"
#include "json/scan.hpp"
#include "json/string.hpp"

namespace jostle::compat {
namespace {

using json::Kind;
using json::TokenId;

/// Whether a byte of a string's content starts a character that may be spelled differently from the source.
bool needs_attention(char byte, Escapes escapes) {
  return byte == '\\' || (escapes == Escapes::slashes && byte == '/') ||
         (escapes == Escapes::unicode && static_cast<unsigned char>(byte) >= 0x7F);
}

void append_character(std::string& out, char32_t code, Escapes escapes) {
  if (escapes == Escapes::unicode && code >= 0x7F) {
    json::append_unicode_escape(out, code);
  } else if (escapes == Escapes::slashes && code == '/') {
    out += "\\/";
  } else {
    json::append_character(out, code);
  }
}

/// Respells a valid JSON string, quotes included.
[[gnu::noinline]] void append_string(std::string& out, std::string_view text, Escapes escapes) {
  while (true) {
    const auto* const mark = std::ranges::find_if(text, [=](char byte) { return needs_attention(byte, escapes); });
    out += std::string_view(text.begin(), mark);
    if (mark == text.end()) return;
    const auto [code, size] = json::first_character({mark, text.end()});
    append_character(out, code, escapes);
    text = {mark + size, text.end()};
  }
}

/// Recursive, which is safe because the dialect bounds the depth.
class Presenter {
 public:
  Presenter(Buffer& out, const json::Document& document, const Presentation& style, std::uint64_t max_bytes)
      : out_(out), document_(document), style_(style), max_bytes_(max_bytes) {}

  void run() {
    out_.clear();
    out_.add(style_.before);
    value(json::root, 0);
    out_.add(style_.after);
    check_size();
  }

 private:
  void as_written(std::string_view text) { out_.add_part(text, document_.source()); }

  void value(TokenId id, std::size_t depth) {
    switch (document_.kind(id)) {
      case Kind::array:
      case Kind::object: container(id, depth); break;
      case Kind::string: string(document_.text(id)); break;
      case Kind::number: number(document_.text(id)); break;
      default: as_written(document_.text(id));
    }
  }

  [[gnu::flatten]] void container(TokenId id, std::size_t depth) {
    const bool object = document_.kind(id) == Kind::object;
    const std::size_t first = queue_children(id);
    const std::size_t end = queued_.size();
    out_.add(object ? '{' : '[');
    for (std::size_t i = first; i < end; ++i) {
      if (i > first) out_.add(',');
      new_line(depth + 1);
      if (object) key(queued_[i] - 1);
      value(queued_[i], depth + 1);
      check_size();
    }
    if (end > first) new_line(depth);
    out_.add(object ? '}' : ']');
    queued_.resize(first);
  }

  /// Adds the children in the order to write them, and returns where they start.
  std::size_t queue_children(TokenId id) {
    const std::size_t first = queued_.size();
    for (const TokenId child : document_.children(id)) queued_.push_back(child);
    if (document_.kind(id) != Kind::object) return first;
    const std::span<TokenId> members = std::span(queued_).subspan(first);
    if (style_.order == Order::reversed) std::ranges::reverse(members);
    if (style_.order == Order::sorted) json::sort_members(document_, members);
    return first;
  }

  void string(std::string_view text) {
    const char* const mark = json::skip_plain_text(&text[1], std::to_address(document_.source().end()));
    if (style_.escapes == Escapes::fewest && mark == &text.back()) return as_written(text);
    respelled_.clear();
    append_string(respelled_, text, style_.escapes);
    out_.add(respelled_);
  }

  void number(std::string_view text) {
    if (style_.notation == Notation::scientific && is_plainly_scientific(text)) return as_written(text);
    respelled_.clear();
    append_number(respelled_, text, style_.notation);
    out_.add(respelled_);
  }

  void key(TokenId id) {
    string(document_.text(id));
    out_.add(':');
    if (!style_.line_break.empty()) out_.add(' ');
  }

  void new_line(std::size_t depth) {
    if (style_.line_break.empty()) return;
    out_.add(style_.line_break);
    out_.add_spaces(2 * depth);
  }

  void check_size() const {
    if (out_.text().size() > max_bytes_) refuse();
  }

  [[noreturn, gnu::noinline]] void refuse() const {
    fail("the {} presentation is larger than the limit of {}; raise it with --max-bytes", style_.name,
         size_text(max_bytes_));
  }

  Buffer& out_;
  const json::Document& document_;
  const Presentation& style_;
  std::uint64_t max_bytes_;
  std::string respelled_;
  std::vector<TokenId> queued_;  ///< The children of every open container.
};

}  // namespace

void present(Buffer& out, const json::Document& document, const Presentation& presentation, std::uint64_t max_bytes) {
  Presenter(out, document, presentation, max_bytes).run();
}

bool has_nothing_to_escape(const json::Document& document, const Presentation& presentation) {
  const std::string_view source = document.source();
  if (presentation.escapes == Escapes::fewest || source.find('\\') != std::string_view::npos) return false;
  if (presentation.escapes == Escapes::slashes) return source.find('/') == std::string_view::npos;
  return std::ranges::none_of(source, [](char byte) { return needs_attention(byte, Escapes::unicode); });
}

std::uint64_t size_bound(const json::Document& document) {
  constexpr std::uint64_t padding = 8;
  constexpr std::uint64_t per_escape = 5;
  constexpr std::uint64_t per_number = 24;  // A point, and an exponent with its sign.
  const auto escapes = std::ranges::count_if(
      document.source(), [](char byte) { return byte == '/' || static_cast<unsigned char>(byte) >= 0x7F; });
  std::uint64_t bound = document.source().size() + padding + (per_escape * static_cast<std::uint64_t>(escapes));
  std::vector<TokenId> ends;
  for (TokenId id = json::root; id < document.size(); ++id) {
    while (!ends.empty() && ends.back() <= id) ends.pop_back();
    const std::uint64_t line = 2 + (2 * ends.size());
    bound += document.kind(id) == Kind::key ? 1 : line;
    if (document.kind(id) == Kind::number) bound += per_number;
    if (!document[id].is_container()) continue;
    bound += line;
    ends.push_back(document[id].next);
  }
  return bound;
}

std::string quote_ascii(std::string_view text) {
  std::string out;
  append_string(out, json::quote(text), Escapes::unicode);
  return out;
}

}  // namespace jostle::compat

#include "json/relaxed.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "base/format.hpp"
#include "base/utf8.hpp"
#include "json/parse.hpp"

namespace jostle::json {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::size_t end_of_string(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

/// For a block that is never closed, it is the comment's start.
std::size_t end_of_comment(std::string_view text, std::size_t start) {
  if (text[start + 1] == '/') return std::min(text.find_first_of("\r\n", start), text.size());
  const std::size_t close = text.find("*/", start + 2);
  return close == nowhere ? start : close + 2;
}

bool starts_comment(std::string_view text) {
  return text[0] == '#' || text.starts_with("//") || text.starts_with("/*");
}

/// Calls `visit` with the start and the end of each comment and trailing comma. It stops after an empty range, which
/// stands for a comment that cannot be read.
void visit_extras(std::string_view text, const std::function<void(std::size_t, std::size_t)>& visit) {
  bool is_after_value = false;
  std::size_t comma = nowhere;  // One that follows a value, and that no token has followed yet.
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (is_space(byte)) {
      ++at;
    } else if (starts_comment(text.substr(at))) {
      const std::size_t end = byte == '#' ? at : end_of_comment(text, at);
      visit(at, end);
      if (end == at) return;
      at = end;
    } else {
      if (comma != nowhere && (byte == ']' || byte == '}')) visit(comma, comma + 1);
      comma = byte == ',' && is_after_value ? at : nowhere;
      is_after_value = byte != ',' && byte != ':' && byte != '[' && byte != '{';
      at = byte == '"' ? end_of_string(text, at) : at + 1;
    }
  }
}

/// An error in the strict form, as it shows in the user's text.
ParseError as_written(ParseError error, std::string_view text) {
  if (error.mistake == Mistake::empty) error.cause = "there are only comments, and no document";
  if (error.mistake == Mistake::comment)
    error.cause = text[error.offset] == '#' ? "a comment starts with // or /*, not #" : "the comment is never closed";
  if (error.mistake != Mistake::utf16 && error.mistake != Mistake::utf32) error.locate_in(text);
  return error;
}

}  // namespace

std::string strict_form(std::string_view text) {
  std::string strict(text);
  visit_extras(text, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      if (!is_space(strict[at])) strict[at] = ' ';
    }
  });
  return strict;
}

RelaxedDocument parse_relaxed(std::string text, std::string_view name) {
  bool has_extras = false;
  visit_extras(text, [&](std::size_t, std::size_t) { has_extras = true; });
  if (!has_extras) return {parse(std::move(text), name)};
  drop_byte_order_mark(text);
  Parsed parsed = try_parse_file(strict_form(text));
  if (!parsed.document) throw_error(as_written(std::move(parsed.error), text).message(name));
  return {std::move(*parsed.document), std::move(text)};
}

std::optional<std::string> with_same_edit(std::string_view written, std::string_view edited) {
  const auto shared_start = [](auto one, auto other) {
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  };
  const std::string storage = strict_form(written);
  const std::string_view strict = storage;
  const std::size_t head = shared_start(strict, edited);
  const std::size_t tail =
      shared_start(std::views::reverse(strict.substr(head)), std::views::reverse(edited.substr(head)));
  const auto middle_of = [&](std::string_view text) { return text.substr(head, text.size() - head - tail); };
  if (middle_of(written) != middle_of(strict)) return std::nullopt;
  std::string result(written);
  result.replace(head, middle_of(written).size(), middle_of(edited));
  if (strict_form(result) != edited) return std::nullopt;
  return result;
}

}  // namespace jostle::json

#include "json/relaxed.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <ranges>
#include <utility>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/utf8.hpp"
#include "json/parse.hpp"
#include "json/scan.hpp"

namespace jostle::json {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct Extra {
  std::size_t begin;
  std::size_t end;  ///< The same as `begin` for a comment that cannot be read.
};

std::size_t end_of_string(const std::string& text, std::size_t quote) {
  for (std::size_t at = quote + 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    at = static_cast<std::size_t>(skip_plain_text(&text[at], text.data() + text.size()) - text.data());
    if (text[at] == '"') return at + 1;
  }
  return text.size();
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

/// The first byte from `at` that may start a string or a comment, or end a container.
std::size_t next_mark(std::string_view text, std::size_t at) {
  static constexpr auto marks = [] {
    std::array<bool, 256> table{};
    for (const char mark : std::string_view("\"/#]}")) table[static_cast<unsigned char>(mark)] = true;
    return table;
  }();
  const std::string_view rest = text.substr(at);
  const auto is_mark = [](char byte) { return marks[static_cast<unsigned char>(byte)]; };
  // libstdc++ unrolls this loop, and not that of std::ranges::find_if.
  return at + static_cast<std::size_t>(std::find_if(rest.begin(), rest.end(), is_mark) - rest.begin());
}

std::size_t token_byte_before(std::string_view text, std::size_t at) {
  while (at > 0 && is_space(text[at - 1])) --at;
  return at == 0 ? nowhere : at - 1;
}

std::size_t trailing_comma_before(std::string_view text, std::size_t closer) {
  const std::size_t comma = token_byte_before(text, closer);
  if (comma == nowhere || text[comma] != ',') return nowhere;
  const std::size_t last = token_byte_before(text, comma);
  return last != nowhere && std::string_view(",:[{").find(text[last]) == nowhere ? comma : nowhere;
}

/// The next comment or trailing comma. Those before `at` must have been made into spaces.
std::optional<Extra> next_extra(const std::string& text, std::size_t at) {
  for (at = next_mark(text, at); at < text.size(); at = next_mark(text, at)) {
    const char byte = text[at];
    if (byte == ']' || byte == '}') {
      if (const std::size_t comma = trailing_comma_before(text, at); comma != nowhere) return Extra{comma, comma + 1};
    } else if (starts_comment(std::string_view(text).substr(at))) {
      return Extra{at, byte == '#' ? at : end_of_comment(text, at)};
    }
    at = byte == '"' ? end_of_string(text, at) : at + 1;
  }
  return std::nullopt;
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

std::string strict_form(std::string text) {
  for (auto extra = next_extra(text, 0); extra && extra->begin < extra->end; extra = next_extra(text, extra->end)) {
    for (std::size_t at = extra->begin; at < extra->end; ++at) {
      if (!is_space(text[at])) text[at] = ' ';
    }
  }
  return text;
}

RelaxedDocument parse_relaxed(std::string text, std::string_view name) {
  if (!next_extra(text, 0)) return {parse(std::move(text), name)};
  drop_byte_order_mark(text);
  Parsed parsed;
  try {
    parsed = try_parse_file(strict_form(text));
  } catch (const std::bad_alloc&) {
    fail_for_memory(name, text.size());
  }
  if (!parsed.document) throw_error(as_written(std::move(parsed.error), text).message(name));
  return {std::move(*parsed.document), std::move(text)};
}

std::optional<std::string> with_same_edit(std::string_view written, std::string_view edited) {
  const auto shared_start = [](auto one, auto other) {
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  };
  const std::string storage = strict_form(std::string(written));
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

#include "crash/reason/wording.hpp"

#include <array>

#include "base/letters.hpp"
#include "crash/crash.hpp"
#include "crash/scan.hpp"

namespace jostle::crash {
namespace {

constexpr std::string_view left_out = "...";
constexpr std::size_t longest_worded_line = 400;
constexpr std::size_t longest_word = 32;

struct QuotationMarks {
  std::string_view open;
  std::string_view close;
  std::string_view other_close = close;
};

constexpr auto quotation_marks = std::to_array<QuotationMarks>(
    {{"\"", "\""}, {"'", "'"}, {"`", "`", "'"}, {"b'", "'"}, {"“", "”"}, {"‘", "’"}, {"«", "»"}});

bool ends_token(char byte) {
  switch (byte) {
    case ' ':
    case '\t':
    case '"':
    case ',':
    case ';':
    case ':':
    case '=':
    case '(':
    case ')':
    case '<':
    case '>':
    case '[':
    case ']':
    case '{':
    case '}': return true;
    default: return false;
  }
}

std::string_view first_token(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size()) {
    const bool is_scope = size > 0 && size + 2 < text.size() && text.substr(size, 2) == "::" &&
                          is_word_letter(text[size - 1]) && is_word_letter(text[size + 2]);
    if (!is_scope && ends_token(text[size])) break;
    size += is_scope ? 2 : 1;
  }
  return text.substr(0, size);
}

/// As JSON, Python and JavaScript print them.
bool is_literal(std::string_view word) {
  return is_any(word, {"null", "true", "false", "None", "True", "False", "undefined", "NaN", "nan", "Infinity",
                       "-Infinity", "inf", "-inf"});
}

/// Its digits tell which check it is: `TS5023`, `utf-8`, `int64` or `json.exception.type_error.302`.
bool is_numbered_name(std::string_view word) {
  const std::string_view stem = word.substr(0, word.find_first_of("-0123456789"));
  const std::string_view number = word.substr(stem.size());
  if (word.starts_with("json.exception.")) return true;
  if (stem.size() >= 3 && is_any(number, {"-8", "8", "-16", "16", "32", "64"})) return true;
  return !stem.empty() && std::ranges::all_of(stem, is_upper) && is_number(number) && number.size() >= 3 &&
         number.size() <= 5;
}

bool looks_like_value(std::string_view token) {
  if (holds(token, left_out)) return true;
  const std::string_view word = token.substr(0, token.find_last_not_of('.') + 1);
  std::size_t ascii = 0;  // Some languages put no blanks between their words.
  bool has_digit = false;
  bool is_path = false;
  for (const char byte : word) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < ' ') return true;
    ascii += code < 0x80 ? 1 : 0;
    has_digit |= is_digit(byte);
    is_path |= byte == '/' || byte == '\\';
  }
  if (!has_digit && !is_path && ascii <= longest_word) return is_literal(word);
  const bool names_code = holds(word, "::") || word.ends_with("Error") || word.ends_with("Exception");
  return !(names_code && is_class_name(word)) && (is_path || !is_numbered_name(word));
}

/// Not so for a label such as `[ERROR]`.
bool opens_container(std::string_view text) {
  if (!text.starts_with('[')) return text.starts_with('{');
  const std::string_view inside = text.substr(std::min(text.find_first_not_of(' ', 1), text.size()));
  return inside.empty() || holds("0123456789-\"'[]{", inside.substr(0, 1)) || is_literal(first_token(inside));
}

std::size_t container_size(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); at += std::max<std::size_t>(quotation_size(text, at), 1)) {
    if (text[at] == '[' || text[at] == '{') ++depth;
    if ((text[at] == ']' || text[at] == '}') && --depth == 0) return at + 1;
  }
  return text.size();
}

/// What follows `unknown currency:` is a value, although nothing marks it as one.
bool announces_value(std::string_view wording) {
  const std::string clause = lower_case(wording.substr(wording.find_last_of(":,;") + 1));
  return holds_any(clause, {"unknown ", "unsupported ", "unrecogni", "no such ", "duplicate "}) &&
         !holds_any(clause, {"error", "exception", left_out});
}

/// A list of values is one value, so that its length does not matter.
void leave_out(std::string& wording) {
  const std::string_view kept = std::string_view(wording).substr(0, wording.find_last_not_of(" ,:") + 1);
  if (kept.ends_with(left_out)) {
    wording.resize(kept.size());
  } else {
    wording.append(wording.empty() || ends_token(wording.back()) ? "" : " ").append(left_out);
  }
}

/// A log's `msg="..."` and Rust's `Error("...")` put the message itself in quotes.
bool quotes_message(std::string_view wording, std::string_view quotation, std::string_view rest) {
  if (quotation.size() < 3 || !quotation.starts_with('"') || !quotation.ends_with('"')) return false;
  const auto follows = [&](std::string_view label) { return wording.ends_with(label); };
  return std::ranges::any_of(Words{"msg=", "err=", "error=", "Error("}, follows) ||
         (rest.empty() && wording == "Error: ");
}

void leave_out_container(std::string& wording, char opener) {
  const bool is_index = opener == '[' && !wording.empty() && (is_word_letter(wording.back()) || wording.back() == ']');
  if (is_index) {
    wording += "[...]";
  } else {
    leave_out(wording);
  }
}

/// Returns how many bytes of the line it has dealt with, which is at least one.
std::size_t add_next_part(std::string& wording, std::string_view line, std::size_t at) {
  const std::string_view rest = line.substr(at);
  if (const std::size_t size = quotation_size(line, at); size > 0) {
    if (quotes_message(wording, rest.substr(0, size), rest.substr(size))) {
      wording += wording_of(replaced(std::string(rest.substr(1, size - 2)), "\\\"", "\""));
    } else {
      leave_out(wording);
    }
    return size;
  }
  if (const std::string_view token = first_token(rest); !token.empty()) {
    const bool states_rule = wording.ends_with(" be ") && is_literal(token);
    if ((looks_like_value(token) && !states_rule) || wording.ends_with(left_out)) {
      leave_out(wording);
    } else {
      wording += token;
    }
    return token.size();
  }
  if (opens_container(rest)) {
    leave_out_container(wording, rest[0]);
    return container_size(rest);
  }
  if ((rest == ":" || rest.starts_with(": ")) && announces_value(wording)) {
    wording += ": ...";
    return rest.size();
  }
  const bool is_blank = rest[0] == ' ' || rest[0] == '\t';
  if (!is_blank || (!wording.empty() && wording.back() != ' ')) wording += is_blank ? ' ' : rest[0];
  return 1;
}

}  // namespace

std::size_t quotation_size(std::string_view line, std::size_t at) {
  const std::string_view text = line.substr(at);
  const auto* const marks = std::ranges::find_if(
      quotation_marks, [&](const QuotationMarks& row) { return text[0] == row.open[0] && text.starts_with(row.open); });
  // An apostrophe follows a letter, or is followed by one.
  if (marks == quotation_marks.end() || (at > 0 && text[0] != '"' && is_word_letter(line[at - 1]))) return 0;
  for (std::size_t i = marks->open.size(); i < text.size(); i += text[i] == '\\' ? 2U : 1U) {
    const std::string_view rest = text.substr(i);
    if (rest[0] != marks->close[0] && rest[0] != marks->other_close[0]) continue;
    const std::size_t end = i + marks->close.size();
    const bool ends_word = end >= text.size() || (!is_word_letter(text[end]) && text[end] != rest[0]);
    if (ends_word && starts_with_any(rest, {marks->close, marks->other_close})) return end;
  }
  return text.size();
}

std::string wording_of(std::string_view line) {
  line = line.substr(0, longest_worded_line);
  std::string wording;
  wording.reserve(line.size());
  for (std::size_t at = 0; at < line.size();) at += add_next_part(wording, line, at);
  if (wording.ends_with(' ')) wording.pop_back();
  return wording;
}

}  // namespace jostle::crash

#include "crash/reason/statement.hpp"

#include <functional>

#include "crash/plain.hpp"
#include "crash/quoted.hpp"
#include "crash/reason/json_error.hpp"
#include "crash/reason/wording.hpp"

namespace jostle::crash {
namespace {

/// What a line is, its start tells.
constexpr std::size_t ranked_bytes = 400;

/// Views of the line, without what it quotes.
std::vector<std::string_view> unquoted_words(std::string_view line) {
  line = line.substr(0, ranked_bytes);
  std::vector<std::string_view> words;
  words.reserve(16);
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t quoted = quotation_size(line, at);
    std::size_t end = at;
    while (quoted == 0 && end < line.size() && is_word_letter(line[end])) ++end;
    if (end > at) words.push_back(line.substr(at, end - at));
    at = std::max(end, at + std::max<std::size_t>(quoted, 1));
  }
  return words;
}

bool is_word_for_error(std::string_view word) {
  return is_any(word,
                {"error", "errors", "err", "fatal", "panic", "exception", "fail", "failed", "failure", "failures"});
}

bool is_word_for_problem(std::string_view word) {
  return is_any(word, {"invalid",   "malformed", "illegal",      "bad",        "wrong",     "cannot",   "unable",
                       "must",      "should",    "expected",     "unexpected", "expecting", "missing",  "required",
                       "unknown",   "exhausted", "unsupported",  "rejected",   "refused",   "exceeded", "exceeds",
                       "incorrect", "corrupt",   "unterminated", "unparsable", "assertion", "too",      "unparseable"});
}

bool is_word_for_remark(std::string_view word) {
  return word.ends_with("warning") || is_any(word, {"warn", "notice", "deprecated", "info", "debug", "note", "hint"});
}

/// As "no errors" and "error: null" do.
bool denies_errors(std::string_view previous, std::string_view word, std::string_view next, bool is_next_last) {
  return is_any(previous, {"0", "no", "without"}) ||
         (is_any(next, {"0", "none", "null", "false"}) && (word.ends_with('s') || is_next_last));
}

/// Ranks a line in lower case by its words.
Statement ranked_by_words(std::string_view line) {
  const std::vector<std::string_view> words = unquoted_words(line);
  Statement ranked{.rank = words.empty() && trimmed(line, " \t^~-=*_|+[]{},").empty() ? Rank::noise : Rank::plain};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const std::string_view previous = i > 0 ? words[i - 1] : "";
    const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
    if (ranked.rank == Rank::plain && is_word_for_remark(word) && !is_any(next, {"must", "is", "should"}))
      ranked.rank = Rank::remark;
    const bool is_error = is_word_for_error(word);
    if (is_error && denies_errors(previous, word, next, i + 2 == words.size())) continue;
    const bool is_denial = word == "not" && (is_any(previous, {"could", "does", "is"}) ||
                                             is_any(next, {"valid", "json", "found", "allowed", "a", "an", "ok"}));
    if (!is_error && !is_denial && !is_word_for_problem(word)) continue;
    ranked.is_complaint = true;
    // "2 errors" and "error code E1" say less than the lines around them.
    const bool is_count = is_error && words.size() <= 6 && (is_number(previous) || (i == 2 && is_number(words[0])));
    const bool is_code = is_any(next, {"code", "errno"}) && i + 3 == words.size();
    if (ranked.rank == Rank::plain && !is_count && !is_code) ranked.rank = Rank::error;
  }
  return ranked;
}

/// For a line in lower case. One that gives a reason first does not count.
bool points_elsewhere(std::string_view line) {
  if (!holds(line, " log") && !holds_any(line, {"--help", "more info", "details", "backtrace"})) return false;
  for (const std::string_view end : {". ", "; ", ", ", " (", " - "}) line = before(line, end);
  const std::vector<std::string_view> words = unquoted_words(line);
  const auto has = [&](Words wanted) { return std::ranges::find_first_of(words, wanted) != words.end(); };
  return (has({"see", "try", "run", "check", "consult", "visit", "written", "saved"}) || holds(line, "be found")) &&
         !std::ranges::any_of(words, is_word_for_problem) &&
         (has({"log", "logs", "logfile", "information", "details", "backtrace"}) || holds(line, "--help"));
}

/// What runtimes print around a stack.
bool is_stack_caption(std::string_view text) {
  return holds(text, "Traceback (most recent call last)") ||
         starts_with_any(text, {"Stack trace:", "Exception trace:", "stack backtrace:", "goroutine ", "Node.js v",
                                "Bun v", "During handling of", "The above exception", "thrown in ", "--- End of ",
                                "exit status ", "│", "╭", "╰", "====="}) ||
         (text.starts_with("In ") && holds(text, ".php line "));
}

/// `12 | source`, or a line with a caret below it.
bool is_shown_source(Lines from) {
  const std::string_view gutter = trimmed(before(from[0], "|"), " >");
  return (holds(from[0], " |") && is_number(gutter)) || (from.size() > 1 && is_caret(from[1]));
}

Statement statement_of(std::string_view line) {
  const std::string_view text = trimmed(line);
  const std::string_view start = text.substr(0, ranked_bytes);
  const std::string lower = lower_case(start);
  // A message may quote an input that has a NUL or two.
  const bool is_binary = start.starts_with('\0') || std::ranges::count(start, '\0') > 2;
  if (is_binary || is_stack_line(line.substr(0, ranked_bytes)) || is_stack_caption(start) || points_elsewhere(lower))
    return {std::string(text), Rank::noise};
  Statement statement = ranked_by_words(lower);
  statement.text = text;
  if (statement.rank != Rank::remark &&
      (!from_class_name(start).empty() || holds_any(start, {" panicked at ", "terminate called after"}))) {
    statement.rank = Rank::exception;
    statement.is_complaint = true;
  }
  return statement;
}

void add_json_statements(std::vector<Statement>& statements, const JsonError& error, std::string_view document) {
  const std::string message = without_colour(error.message);
  std::vector<Statement> said = statements_of(lines_of(message));
  if (said.empty() && !is_any(trimmed(document), {"{}", "[]"}))
    said.push_back({replaced(shortened(trimmed(document)), "\n", " "), Rank::remark});
  for (Statement& statement : said) {
    if (error.is_declared && statement.rank >= Rank::remark) {
      statement.rank = std::max(statement.rank, said.size() == 1 ? Rank::error : Rank::plain);
      statement.is_complaint = true;
    }
    statements.push_back(std::move(statement));
  }
}

}  // namespace

bool is_stack_line(std::string_view line) {
  const std::string_view text = trimmed(line, " \t|");
  if (text.starts_with('#')) return is_number(before(text.substr(1), " ")) && holds_any(text, {"(", "{main}", " 0x"});
  if (text.starts_with("File \"")) return holds(text, "\", line ");
  if (holds(text, ":in ") && text.ends_with('\'') && !holds(text, "': ")) return true;
  if (!starts_with_any(line, {" ", "\t"})) return false;
  const bool has_place = holds(text, "(") || ends_in_line_number(text);
  return (text.starts_with("at ") && has_place) || holds_any(text, {"() at ", ".go:"});
}

std::string_view from_class_name(std::string_view line) {
  if (!holds_any(line, {"Error", "Exception"})) return "";
  for (const std::string_view word : unquoted_words(line)) {
    if (is_any(word, {"Error", "Exception"}) || !(word.ends_with("Error") || word.ends_with("Exception"))) continue;
    auto begin = static_cast<std::size_t>(word.data() - line.data());
    const std::string_view rest = line.substr(begin + word.size());
    if (!rest.empty() && !starts_with_any(rest, {":", "]", "(", ")", " ["})) continue;
    while (begin > 0 && (is_word_letter(line[begin - 1]) || holds(".$\\", line.substr(begin - 1, 1)))) --begin;
    return line.substr(begin);
  }
  return "";
}

std::vector<Statement> statements_of(Lines lines) {
  Quotes quotes = lines.size() > 1 ? quotes_in(lines) : Quotes();
  const auto start = [](std::string_view quote) { return quote.data(); };
  std::ranges::sort(quotes, std::less(), start);
  std::vector<Statement> statements;
  bool in_usage = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (trimmed(line).empty()) continue;
    in_usage = starts_with_any(line, {"usage:", "Usage:", "USAGE:", "Options:", "options:"}) ||
               (in_usage && starts_with_any(line, {" ", "\t"}));
    if (std::ranges::binary_search(quotes, line.data(), std::less(), start) || is_shown_source(lines.subspan(i))) {
      statements.push_back({std::string(trimmed(line)), Rank::source});
    } else {
      statements.push_back(in_usage ? Statement{std::string(trimmed(line)), Rank::noise} : statement_of(line));
    }
  }
  return statements;
}

std::vector<Statement> statements_in(std::string_view stream) {
  std::vector<Statement> statements;
  if (stream.empty()) return statements;
  if (const std::optional<JsonError> error = json_error_in(stream)) {
    add_json_statements(statements, *error, stream);
    return statements;
  }
  const std::string text = readable_text(stream);
  for (Statement& statement : statements_of(lines_of(text))) {
    const bool may_be_record = statement.rank != Rank::source && statement.text.starts_with('{');
    if (const std::optional<JsonError> error = may_be_record ? json_error_in(statement.text) : std::nullopt) {
      add_json_statements(statements, *error, statement.text);
    } else {
      statements.push_back(std::move(statement));
    }
  }
  return statements;
}

}  // namespace jostle::crash

// Choosing the line in which a reply names its error.
#include <map>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "crash/crash.hpp"
#include "crash/plain.hpp"
#include "crash/reason/statement.hpp"

namespace jostle::crash {
namespace {

/// With the marks for what is left out, and whole characters, a line stays within 300 bytes.
constexpr std::size_t line_width = 288;

/// A long line has a long value in its middle, and the words on both sides of it.
std::string cut_to_width(std::string line) {
  if (line.size() <= line_width) return line;
  const std::string start = excerpt(line, 0, line_width * 2 / 3);
  return start + excerpt(line, line.size(), line_width / 3).substr(3);
}

/// Gives a low rank to what the usual stream says too, if perhaps with other values.
void demote_usual(std::vector<Statement>& statements, std::string_view usual) {
  if (statements.empty() || usual.empty()) return;
  std::map<std::pair<bool, std::string>, std::set<std::string>> known;
  for (const Statement& statement : statements_in(usual))
    known[{statement.is_complaint, wording_of(statement.text)}].insert(statement.text);
  for (Statement& statement : statements) {
    const auto alike = known.find({statement.is_complaint, wording_of(statement.text)});
    if (alike == known.end()) continue;
    // A line of hardly more than a value, such as `false`, says something new with another value.
    const bool is_repeated = alike->second.contains(statement.text) || holds(gist(alike->first.second), " ");
    statement.rank = std::min(statement.rank, is_repeated ? Rank::noise : Rank::remark);
    statement.is_complaint = false;
  }
}

/// A line such as "FAILURE:" only leads to the next one.
std::string with_continuation(std::span<const Statement> from) {
  std::string line = from[0].text;
  for (const Statement& next : from.subspan(1)) {
    if (!(line.ends_with(':') || next.text.starts_with("what():")) || line.size() > line_width) break;
    if (next.rank >= Rank::remark) line.append(" ").append(next.text);
  }
  return line;
}

/// The first of the best, since later errors follow from it. Python alone prints the last exception last.
Statement best_statement(std::string_view stream, std::string_view usual, bool needs_complaint) {
  std::vector<Statement> statements = statements_in(stream);
  Statement best{.rank = Rank::noise};
  // As for nearly every case that is accepted.
  if (needs_complaint && std::ranges::none_of(statements, &Statement::is_complaint)) return best;
  demote_usual(statements, usual);
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Statement& statement = statements[i];
    if (starts_with_any(statement.text, {"During handling of", "The above exception"})) best.rank = Rank::noise;
    if (statement.rank <= best.rank || (needs_complaint && !statement.is_complaint)) continue;
    best = {with_continuation(std::span(statements).subspan(i)), statement.rank, statement.is_complaint};
  }
  return best;
}

std::string reason_in(const target::Reply& reply, const target::Reply& usual, bool has_failed) {
  const bool is_http = reply.ending == target::Ending::answered;
  const auto of_output = [&] { return best_statement(reply.output, usual.output, !has_failed); };
  const auto of_errors = [&] { return best_statement(reply.errors, usual.errors, !has_failed || is_http); };
  // Where the output is the answer, the other stream is only a log.
  const bool is_answer = is_http || reply.succeeded();
  Statement first = is_answer ? of_output() : of_errors();
  const Rank enough = !is_http ? Rank::error : reply.code >= 500 ? Rank::exception : Rank::remark;
  if (first.rank >= enough) return std::move(first.text);
  Statement second = is_answer ? of_errors() : of_output();
  return std::move(second.rank > first.rank ? second.text : first.text);
}

/// The part of a long stream in which the text first comes. Empty if it never does.
std::string_view part_with(std::string_view stream, std::string_view text) {
  const std::size_t at = stream.find(text);
  if (at == std::string_view::npos) return "";
  return stream.size() <= longest_read_text
             ? stream
             : stream.substr(at - std::min(at, longest_read_text / 2), longest_read_text);
}

/// The best line with the text. Its rank is `source` if there is none.
Statement statement_with(const std::vector<Statement>& statements, std::string_view text) {
  Statement best{.rank = Rank::source};
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (statements[i].rank > best.rank && holds(statements[i].text, trimmed(text)))
      best = {with_continuation(std::span(statements).subspan(i)), statements[i].rank};
  }
  return best;
}

/// `is_literal` also looks at what is no part of a message, such as the names in a JSON body.
Statement matching_statement(const target::Reply& reply, const std::vector<std::string>& texts, bool is_literal) {
  for (const std::string& text : texts) {
    for (const std::string_view part : {part_with(reply.errors, text), part_with(reply.output, text)}) {
      Statement found = statement_with(statements_in(part), text);
      if (found.text.empty() && is_literal) found = statement_with(statements_of(lines_of(part)), text);
      if (found.text.empty()) continue;
      found.text = excerpt(found.text, found.text.find(trimmed(text)), line_width);
      return found;
    }
  }
  return {};
}

}  // namespace

std::string Refusals::error_line(const target::Reply& reply, const target::Reply& usual) const {
  Statement match = matching_statement(reply, rules_.crash_on, true);
  if (match.text.empty()) match = matching_statement(reply, rules_.reject_on, false);
  if (!match.text.empty() && match.rank > Rank::noise) return std::move(match.text);
  const bool is_one_line = reply.errors.size() <= line_width && !holds(reply.errors, "\n");
  if (reply.ending == target::Ending::threw && is_one_line) return reply.errors;
  std::string reason = reason_in(reply, usual, !reply.succeeded() || says_no(reply));
  if (match.text.empty()) return cut_to_width(std::move(reason));
  if (match.text.ends_with(reason)) return std::move(match.text);
  // A match in a stack does not yet name the error.
  return excerpt(trimmed(formatted("{} {}", match.text, reason)), 0, line_width);
}

bool Refusals::complains(const target::Reply& reply, const target::Reply& usual) const {
  return says_no(reply) || !reason_in(reply, usual, false).empty();
}

}  // namespace jostle::crash

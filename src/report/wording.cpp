#include "report/wording.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "base/format.hpp"
#include "base/words.hpp"
#include "store/saved.hpp"

namespace jostle::report {
namespace {

using finding::Finding;
using oracle::Outcome;
using Rows = std::vector<Row>;

std::string subject_of(const Finding& finding, const finding::Report& report) {
  constexpr auto subjects =
      std::to_array<std::array<std::string_view, 2>>({{"order", "the order of members"},
                                                      {"whitespace", "whitespace"},
                                                      {"string", "a string's spelling"},
                                                      {"number", "a number's spelling"},
                                                      {"framing", "the input's size or delivery"}});
  if (finding.family.empty()) return finding.place ? "the fixture as it is" : "the saved input";
  for (const auto& [family, subject] : subjects) {
    if (finding.expectation.same_result && report.command != "fuzz" && family == finding.family)
      return std::string(subject);
  }
  if (finding.family == "generated") return "a generated document";
  if (finding.family == "byte-mutant") return "a changed byte in a generated document";
  return formatted("the mutation {}", replaced(visible(finding.family), "+", " with "));
}

std::string pointer_text(const std::string& pointer) {
  return pointer.empty() ? "(root)" : visible(excerpt(pointer, pointer.size(), 60));
}

/// Both sides, each cut around the first byte in which they differ.
std::string transition(const std::optional<std::string>& before, const std::optional<std::string>& after) {
  const std::string left = before.value_or("(missing)");
  const std::string right = after.value_or("(missing)");
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  return formatted("{} -> {}", visible(excerpt(left, at, 56)), visible(excerpt(right, at, 56)));
}

std::string answer_of(const target::Reply& reply) {
  if (!reply.succeeded()) return describe_ending(reply);
  // Indented output reads better with its lines joined.
  std::string output;
  for (std::string_view rest = trimmed(reply.output); !rest.empty() && output.size() <= 72;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    output.append(output.empty() ? "" : " ").append(trimmed(line));
    rest = trimmed(rest.substr(line.size()));
  }
  return output.empty() ? describe_ending(reply) : visible(excerpt(output, 0, 72));
}

std::string both_answers(const target::Reply& before, const target::Reply& after) {
  const bool look_alike = answer_of(before) == answer_of(after) && before.output != after.output;
  return look_alike ? transition(before.output, after.output)
                    : formatted("{} -> {}", answer_of(before), answer_of(after));
}

/// The end of what a program said, without the frames of a stack trace, which would push its message out of sight.
std::vector<std::string> telling_lines(std::string_view text) {
  std::vector<std::string> lines = last_lines(text.substr(0, text.find("\n\ngoroutine ")), 200);
  std::erase_if(lines, [](const std::string& line) {
    const std::string_view words = trimmed(line);
    const bool is_frame = line.starts_with(' ') &&
                          (words.starts_with("at ") || words.starts_with("... ") || words.starts_with("File \""));
    const bool is_underline = words.find_first_not_of("^~") == std::string_view::npos;
    return is_frame || is_underline || words.starts_with("Node.js v");
  });
  // Python quotes a line of source for each frame, and several frames may be on one line.
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  lines.erase(lines.begin(), lines.end() - std::min<std::ptrdiff_t>(std::ssize(lines), 4));
  return lines;
}

/// The part of a message around its first difference from the baseline.
std::string message_text(const std::string& message, const Finding& finding) {
  if (message == finding.baseline) return "the fixture as it is";
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(message, finding.baseline).in1 - message.begin());
  return message.empty() ? "(empty)" : visible(excerpt(message, at, 72));
}

void add_before(Rows& rows, const Finding& finding) {
  constexpr std::size_t most_rows = 8;
  std::vector<std::pair<std::string, std::size_t>> runs;
  for (const json::Input& earlier : finding.before) {
    std::string text = message_text(earlier.bytes, finding);
    if (runs.empty() || runs.back().first != text) runs.emplace_back(std::move(text), 0);
    ++runs.back().second;
  }
  std::string label = "before";
  for (const auto& [text, times] : std::span(runs).first(std::min(runs.size(), most_rows)))
    rows.push_back({std::exchange(label, ""), "", times == 1 ? text : formatted("{}, {} times", text, times)});
  if (runs.size() > most_rows) rows.push_back({"", "", formatted("and more, {} in all", finding.before.size())});
}

/// Whether the edit is in an earlier message, and the failure shows on the fixture as it is.
bool spoils(const Finding& finding) {
  return !finding.before.empty() && !finding.family.empty() && finding.input.bytes == finding.baseline &&
         finding.input.cuts.empty();
}

void add_input(Rows& rows, const Finding& finding) {
  add_before(rows, finding);
  if (spoils(finding) ||
      (finding.family.empty() && (!finding.before.empty() || !finding.place) && !finding.baseline.empty()))
    rows.push_back({"input", "", message_text(finding.input.bytes, finding)});
  std::string label = spoils(finding) ? "edit before" : "input";
  for (const finding::Change& change : finding.changes) {
    const bool has_text = !change.before.empty() || !change.after.empty();
    std::string text =
        has_text ? formatted("{} -> {}", visible(change.before), visible(change.after)) : visible(change.remark);
    if (has_text && !change.remark.empty()) text += formatted("  ({})", visible(change.remark));
    rows.push_back({std::exchange(label, ""), pointer_text(change.pointer), std::move(text)});
  }
  if (finding.edits > finding.changes.size())
    rows.push_back({label, "", formatted("and {}", counted(finding.edits - finding.changes.size(), "more edit"))});
  if (const auto& place = finding.place) {
    rows.push_back(
        {"in", "", formatted("{}:{}:{}", visible(place->fixture), place->position.line, place->position.column)});
  }
  if (!finding.enrichment.empty()) {
    rows.push_back(
        {"needs", "", formatted("{} in the string, which jostle added to the fixture", visible(finding.enrichment))});
  }
}

void add_camps(Rows& rows, const oracle::Verdict& verdict, const finding::Report& report) {
  for (unsigned camp = 0; camp < verdict.camps.size() && camp < verdict.replies.size(); ++camp) {
    const std::vector<std::string> names = camp_members(verdict, camp, report);
    if (names.empty()) continue;
    rows.push_back({camp == 0 ? "answer of" : "but of", "", joined(names, " | ")});
    rows.push_back({"", "", formatted("  {}", answer_of(verdict.replies[camp]))});
  }
}

void add_output(Rows& rows, const Finding& finding) {
  const oracle::Verdict& verdict = finding.verdict;
  if (verdict.replies.empty()) return;
  const target::Reply& reply = verdict.replies.front();
  if (const auto& mismatch = verdict.mismatch) {
    rows.push_back({"output", pointer_text(mismatch->place), transition(mismatch->before, mismatch->after)});
    if (!mismatch->settled_by.empty()) {
      rows.push_back(
          {"", "", formatted("only the order differs; if that is fine, add {}", shell_line(mismatch->settled_by))});
    }
  } else if (verdict.camps.empty()) {
    // The baseline's result is the one to expect only where the value is the same.
    const bool compared = finding.expectation.same_result && !finding.baseline.empty();
    rows.push_back(
        {"result", "", compared ? both_answers(finding.baseline_reply, reply) : answer_of(reply), Topic::quotation});
  }
  if (!verdict.detail.empty())
    rows.push_back({verdict.outcome == Outcome::crashed ? "crash" : "problem", "", visible(verdict.detail)});
}

void add_errors(Rows& rows, const Finding& finding) {
  if (finding.verdict.replies.empty()) return;
  const target::Reply& reply = finding.verdict.replies.front();
  if (reply.succeeded() && reply.errors == finding.baseline_reply.errors) return;
  const auto quote = [&](std::string label, std::string_view text) {
    for (std::string& line : telling_lines(text)) rows.push_back({std::exchange(label, ""), "", std::move(line)});
  };
  // What is flaky may never be seen again.
  if (!reply.succeeded() && (reply.errors.empty() || finding.is_flaky)) quote("output", reply.output);
  quote("stderr", reply.errors);
}

void add_reach(Rows& rows, const Finding& finding) {
  if (!finding.written_by.empty()) rows.push_back({"written by", "", visible(joined(finding.written_by, ", "))});
  std::vector<std::string> places;
  for (const finding::Place& place : finding.also_at) {
    const bool elsewhere =
        finding.place && (place.fixture != finding.place->fixture || place.pointer == finding.place->pointer);
    const std::string file = elsewhere ? formatted(" ({}:{})", visible(place.fixture), place.position.line) : "";
    std::string text = pointer_text(place.pointer) + file;
    if (std::ranges::count(places, text) == 0) places.push_back(std::move(text));
  }
  if (!finding.more_among.empty()) places.emplace_back("and more");
  if (!places.empty()) rows.push_back({"also at", "", joined(places, ", ")});

  constexpr std::size_t most = 6;
  std::string names = joined(std::span(finding.spellings).first(std::min(finding.spellings.size(), most)), ", ");
  if (finding.spellings.size() > most) names += formatted(" and {} more", finding.spellings.size() - most);
  if (!names.empty() && names != finding.family) rows.push_back({"fails with", "", visible(names)});
}

std::string replay_command(const Finding& finding) {
  std::vector<std::string> words{"jostle", "replay", finding.id};
  const std::string parent = std::filesystem::path(finding.folder).parent_path().generic_string();
  if (parent != store::default_findings_folder)
    words.insert(words.end(), {"--findings-dir", parent.empty() ? "." : parent});
  return shell_line(words);
}

}  // namespace

std::string title(const Finding& finding, const finding::Report& report) {
  if (finding.is_flaky) {
    return formatted("{} {}; no edit is to blame", finding.verdict.outcome.name,
                     finding.reproduced < finding.attempts ? "now and then" : "and was not run again");
  }
  const std::string_view when = spoils(finding)           ? " for a later message"
                                : !finding.before.empty() ? " after earlier messages"
                                                          : "";
  const bool is_intermittent = 10 * finding.reproduced < 9 * finding.attempts && finding.attempts > 16;
  return formatted(
      "{} {}{}{}", subject_of(finding, report), traits_of(finding.verdict.outcome).effect, when,
      is_intermittent ? formatted(" in {}% of runs", std::max(1U, 100 * finding.reproduced / finding.attempts)) : "");
}

std::vector<Row> rows_of(const Finding& finding, const finding::Report& report) {
  Rows rows;
  std::size_t sorted = 0;
  const auto end_topic = [&](Topic topic) {
    for (; sorted < rows.size(); ++sorted) rows[sorted].topic = std::max(rows[sorted].topic, topic);
  };
  add_input(rows, finding);
  end_topic(Topic::edit);
  add_output(rows, finding);
  end_topic(Topic::result);
  add_camps(rows, finding.verdict, report);
  add_errors(rows, finding);
  end_topic(Topic::quotation);
  add_reach(rows, finding);
  if (finding.is_flaky && !finding.folder.empty()) rows.push_back({"saved in", "", visible(finding.folder)});
  if (!finding.folder.empty() && report.command != "replay") rows.push_back({"replay", "", replay_command(finding)});
  end_topic(Topic::reach);
  return rows;
}

std::vector<std::string> camp_members(const oracle::Verdict& verdict, unsigned camp, const finding::Report& report) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < verdict.camps.size() && i < report.programs.size(); ++i) {
    if (verdict.camps[i] == camp) names.push_back(visible(excerpt(report.programs[i], 0, 60)));
  }
  return names;
}

}  // namespace jostle::report

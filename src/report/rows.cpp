#include "report/rows.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "base/format.hpp"
#include "base/prefix.hpp"
#include "base/words.hpp"
#include "report/quoting.hpp"
#include "report/title.hpp"
#include "store/abridge.hpp"
#include "store/saved.hpp"

namespace jostle::report {
namespace {

using finding::Finding;
using oracle::Outcome;
using Rows = std::vector<Row>;

bool is_either_binary(const target::Reply& one, const target::Reply& other) {
  return store::is_binary(one.output) || store::is_binary(other.output);
}

std::string both_answers(const target::Reply& before, const target::Reply& after) {
  if (before.succeeded() && after.succeeded() && before.output != after.output && is_either_binary(before, after))
    return binary_transition(before.output, after.output);
  const bool look_alike = answer_of(before) == answer_of(after) && before.output != after.output;
  return look_alike && !is_either_binary(before, after) ? transition(before.output, after.output)
                                                        : formatted("{} -> {}", answer_of(before), answer_of(after));
}

void add_rarity(Rows& rows, const Finding& finding, const finding::Report& report) {
  constexpr auto meanings =
      std::to_array<std::string_view>({"a real serializer or an ordinary client writes this",
                                       "it takes a careless or odd client", "only a test would send this"});
  if (!finding.rarity) return;
  const bool is_below_level = !finding.is_hint && !fails_at(report.fail_on, finding);
  const std::string& reason = finding.verdict.rarity_reason;
  const std::string_view meaning = *finding.rarity == Rarity::unusual && !reason.empty()
                                       ? reason
                                       : meanings.at(static_cast<std::size_t>(*finding.rarity));
  rows.push_back({"rarity", "",
                  formatted("{}: {}{}", name_of(*finding.rarity), visible(meaning),
                            is_below_level ? formatted("; below --fail-on {}", name_of(report.fail_on)) : "")});
}

/// The part of a message around its first difference from the baseline.
std::string message_text(const std::string& message, const Finding& finding) {
  if (message == finding.baseline) return "the fixture as it is";
  const std::size_t at = common_prefix(message, finding.baseline);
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

std::string place_text(const finding::Place& place) {
  if (place.fixture == finding::generated_fixture) return "a document that jostle generated";
  return formatted("{}:{}:{}", visible(place.fixture), place.position.line, place.position.column);
}

void add_input(Rows& rows, const Finding& finding) {
  add_before(rows, finding);
  if (finding.lacks_baseline() && finding.place && !finding.input.bytes.empty())
    rows.push_back({"input", "", visible(excerpt(finding.input.bytes, 0, 200))});
  if (spoils(finding) ||
      (finding.family.empty() && (!finding.before.empty() || !finding.place) && !finding.baseline.empty()))
    rows.push_back({"input", "", message_text(finding.input.bytes, finding)});
  std::string label = spoils(finding) ? "edit before" : "input";
  for (const finding::Change& change : finding.changes) {
    rows.push_back({std::exchange(label, ""), pointer_text(change.pointer), change_text(change)});
  }
  if (finding.edits > finding.changes.size())
    rows.push_back({label, "", formatted("and {}", counted(finding.edits - finding.changes.size(), "more edit"))});
  if (!finding.is_shrunk)
    rows.push_back(
        {"not shrunk", "", "the time was over before it was shrunk, so it may have edits that it does not need"});
  if (finding.place && finding.operation.empty()) rows.push_back({"in", "", place_text(*finding.place)});
  if (finding.standing)
    rows.push_back({"schema", "", formatted("the input {}", visible(finding.standing->describe()))});
  if (!finding.enrichment.empty()) {
    // It is either words, or the added characters, of which none is a space.
    const std::string_view where = finding.enrichment.find(' ') == std::string::npos ? " in the string" : "";
    rows.push_back(
        {"needs", "", formatted("{}{}, which jostle added to the fixture", visible(finding.enrichment), where)});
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

/// "  (from cat to gojq -c .)", since the arrow may start at any of the programs.
std::string direction_text(const oracle::Verdict& verdict, const finding::Report& report) {
  const std::optional<Sides> sides = sides_of(verdict);
  if (!sides || std::max(sides->before, sides->after) >= report.programs.size()) return "";
  const auto name = [&](unsigned program) { return visible(excerpt(report.programs[program], 0, 30)); };
  return formatted("  (from {} to {})", name(sides->before), name(sides->after));
}

void add_mismatch(Rows& rows, const compare::Mismatch& mismatch, const Finding& finding,
                  const finding::Report& report) {
  if (finding.verdict.outcome == Outcome::altered) {
    // With no place to look at, the value is missing from all of the output, and not from its root.
    const bool has_place = mismatch.pointer || !mismatch.place.empty();
    rows.push_back(
        {"came back", has_place ? pointer_text(mismatch.place) : "", transition(mismatch.before, mismatch.after)});
    return;
  }
  const auto [one, other] = store::compared_replies(finding);
  const bool is_line_binary =
      store::is_binary(mismatch.before.value_or("")) || store::is_binary(mismatch.after.value_or(""));
  if (!mismatch.pointer && (is_line_binary || is_either_binary(*one, *other))) {
    // Between programs, it goes to the tested one.
    const bool is_against = !finding.verdict.camps.empty();
    rows.push_back(
        {"output", "", binary_transition((is_against ? other : one)->output, (is_against ? one : other)->output)});
  } else {
    rows.push_back({"output", pointer_text(mismatch.place),
                    transition(mismatch.before, mismatch.after) + direction_text(finding.verdict, report)});
  }
  if (mismatch.settled_by.empty()) return;
  const std::string_view what = mismatch.is_incidental() ? "a size, hash or time" : "the order";
  rows.push_back(
      {"", "", formatted("only {} differs; if that is fine, add {}", what, shell_line(mismatch.settled_by))});
}

void add_output(Rows& rows, const Finding& finding, const finding::Report& report) {
  const oracle::Verdict& verdict = finding.verdict;
  if (verdict.replies.empty()) return;
  const target::Reply& reply = verdict.replies.front();
  if (!verdict.operation.empty()) rows.push_back({"shows in", "", visible(verdict.operation)});
  if (verdict.mismatch) {
    add_mismatch(rows, *verdict.mismatch, finding, report);
  } else if (verdict.outcome == Outcome::slow) {
    rows.push_back({"result", "", ending_of(verdict)});
  } else if (verdict.camps.empty() && (verdict.operation.empty() || verdict.outcome != Outcome::invalid_output)) {
    // The baseline's result is the one to expect only where the value is the same.
    const bool compared = finding.expectation.same_result && !finding.baseline.empty();
    rows.push_back(
        {"result", "", compared ? both_answers(finding.baseline_reply, reply) : answer_of(reply), Topic::quotation});
  }
  if (!verdict.detail.empty())
    rows.push_back({verdict.outcome == Outcome::crashed ? "crash" : "problem", "", visible(verdict.detail)});
}

void add_errors(Rows& rows, const Finding& finding) {
  if (finding.verdict.replies.empty() || finding.verdict.outcome == Outcome::slow) return;
  const target::Reply& reply = finding.verdict.replies.front();
  const target::Reply& usual = finding.baseline_reply;
  const auto quote = [&](std::string label, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) rows.push_back({std::exchange(label, ""), "", line});
    return !lines.empty();
  };
  const std::string_view error_line = readable_error_line(finding.verdict);
  // What is flaky may never be seen again, so more of it is shown.
  if (!error_line.empty() && !finding.is_flaky) {
    if (!quote("stderr", lines_around(error_line, reply.errors, usual.errors)) &&
        !quote("output", lines_around(error_line, reply.output, usual.output)))
      quote("error", {visible(error_line)});
    return;
  }
  if (!error_line.empty()) quote("error", {visible(error_line)});
  if (reply.succeeded() && reply.errors == usual.errors) return;
  if (!reply.succeeded() && (reply.errors.empty() || finding.is_flaky)) quote("output", telling_lines(reply.output));
  quote("stderr", telling_lines(reply.errors));
}

std::string other_places(const Finding& finding) {
  constexpr std::size_t most = 3;
  const std::size_t count = finding.more_among.size();
  std::vector<std::string> shapes;
  for (const std::string& shape : std::span(finding.more_among).first(std::min(count, most)))
    shapes.push_back(pointer_text(shape));
  return formatted("other places among {}{}", joined(shapes, ", "),
                   count > most ? formatted(" and {} more", count - most) : "");
}

void add_reach(Rows& rows, const Finding& finding) {
  if (!finding.written_by.empty()) rows.push_back({"written by", "", visible(joined(finding.written_by, ", "))});
  std::vector<std::string> places;
  for (const finding::Place& place : finding.also_at) {
    const bool elsewhere =
        finding.place && (place.fixture != finding.place->fixture || place.pointer == finding.place->pointer);
    const std::string line = finding.operation.empty() ? formatted(":{}", place.position.line) : "";
    const std::string file = elsewhere ? formatted(" ({}{})", visible(place.fixture), line) : "";
    std::string text = pointer_text(place.pointer) + file;
    if (std::ranges::count(places, text) == 0) places.push_back(std::move(text));
  }
  if (!finding.more_among.empty()) places.emplace_back(places.empty() ? other_places(finding) : "and more");
  if (!places.empty()) rows.push_back({"also at", "", joined(places, ", ")});

  constexpr std::size_t most = 6;
  std::string names = joined(std::span(finding.spellings).first(std::min(finding.spellings.size(), most)), ", ");
  if (finding.spellings.size() > most) names += formatted(" and {} more", finding.spellings.size() - most);
  // Other titles name the family.
  if (names.empty() && is_malformed_accepted(finding)) names = finding.family;
  if (!names.empty() && (names != finding.family || is_malformed_accepted(finding)))
    rows.push_back({finding.is_hint ? "shows with" : "fails with", "", visible(names)});
}

void add_symptoms(Rows& rows, const Finding& finding) {
  constexpr std::size_t most = 4;
  std::string label = "same cause";
  for (const finding::Symptom& symptom : std::span(finding.symptoms).first(std::min(finding.symptoms.size(), most))) {
    rows.push_back({std::exchange(label, ""), "",
                    formatted("{}  ({})", example_text(symptom.family, symptom.change), symptom.outcome.name)});
  }
  if (finding.symptoms.size() > most)
    rows.push_back({"", "", formatted("and {} more", finding.symptoms.size() - most)});
}

void add_rule(Rows& rows, const Finding& finding) {
  const oracle::Verdict& verdict = finding.verdict;
  if (!finding.is_hint || verdict.rule.empty()) return;
  const bool is_slow_by_size = verdict.outcome == Outcome::slow && verdict.rule.starts_with("--fail-on");
  rows.push_back({"rule", "",
                  formatted("to make this a finding, add {}{}", visible(verdict.rule),
                            is_slow_by_size ? "; no --timeout makes an input of this size a hang" : "")});
}

std::string replay_command(const Finding& finding) {
  std::vector<std::string> words{"jostle", "replay", finding.id};
  const std::string parent = std::filesystem::path(finding.folder).parent_path().generic_string();
  if (parent != store::default_findings_folder)
    words.insert(words.end(), {"--findings-dir", parent.empty() ? "." : parent});
  return shell_line(words);
}

}  // namespace

std::vector<Row> rows_of(const Finding& finding, const finding::Report& report) {
  Rows rows;
  std::size_t sorted = 0;
  const auto end_topic = [&](Topic topic) {
    for (; sorted < rows.size(); ++sorted) rows[sorted].topic = std::max(rows[sorted].topic, topic);
  };
  add_rarity(rows, finding, report);
  add_input(rows, finding);
  end_topic(Topic::edit);
  add_output(rows, finding, report);
  end_topic(Topic::result);
  add_camps(rows, finding.verdict, report);
  add_errors(rows, finding);
  end_topic(Topic::quotation);
  add_reach(rows, finding);
  add_symptoms(rows, finding);
  add_rule(rows, finding);
  if (finding.is_flaky && !finding.folder.empty()) rows.push_back({"saved in", "", visible(finding.folder)});
  if (!finding.folder.empty() && report.command != "replay") rows.push_back({"replay", "", replay_command(finding)});
  if (!finding.curl.empty()) rows.push_back({"curl", "", visible(finding.curl)});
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

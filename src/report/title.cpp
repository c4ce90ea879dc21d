#include "report/title.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/words.hpp"

namespace jostle::report {
namespace {

using finding::Finding;
using oracle::Outcome;

std::string subject_of(const Finding& finding, const finding::Report& report) {
  constexpr auto subjects =
      std::to_array<std::array<std::string_view, 2>>({{"order", "the order of members"},
                                                      {"whitespace", "whitespace"},
                                                      {"string", "a string's spelling"},
                                                      {"number", "a number's spelling"},
                                                      {"framing", "the input's size or delivery"}});
  if (finding.lacks_baseline()) return "an ordinary request";
  if (finding.family.empty()) return finding.place ? "the fixture as it is" : "the saved input";
  for (const auto& [family, subject] : subjects) {
    if (finding.expectation.same_result && report.command != "fuzz" && family == finding.family)
      return std::string(subject);
  }
  if (finding.family == "generated") return "a generated document";
  if (finding.family == "byte-mutant") return "a changed byte in a generated document";
  return formatted("the mutation '{}'", replaced(visible(finding.family), "+", "' with '"));
}

std::string claim_of(const Finding& finding, const finding::Report& report) {
  if (is_malformed_accepted(finding)) return "malformed text is accepted";
  const Outcome outcome = finding.verdict.outcome;
  if (outcome == Outcome::lenient) return "a value of the wrong format is accepted";
  if (outcome == Outcome::not_rejected && !finding.verdict.schema_rule.empty() && finding.standing)
    return formatted("the schema's rule {} is not enforced", visible(finding.standing->keyword));
  return general_title(finding, report);
}

}  // namespace

bool is_malformed_accepted(const Finding& finding) {
  const Outcome outcome = finding.verdict.outcome;
  return (outcome == Outcome::lenient || outcome == Outcome::not_rejected) && finding.expectation.malformed;
}

bool spoils(const Finding& finding) {
  return !finding.before.empty() && !finding.family.empty() && finding.input.bytes == finding.baseline &&
         finding.input.cuts.empty();
}

std::string title(const Finding& finding, const finding::Report& report) {
  const std::string operation = finding.operation.empty() ? "" : formatted("{}: ", visible(finding.operation));
  if (finding.is_flaky) {
    return formatted("{}{} {}; no edit is to blame", operation, finding.verdict.outcome.name,
                     finding.reproduced < finding.attempts ? "now and then" : "and was not run again");
  }
  const std::string_view when = spoils(finding)           ? " for a later message"
                                : !finding.before.empty() ? " after earlier messages"
                                                          : "";
  const bool is_intermittent = 10 * finding.reproduced < 9 * finding.attempts && finding.attempts > 16;
  return formatted(
      "{}{}{}{}", operation, claim_of(finding, report), when,
      is_intermittent ? formatted(" in {}% of runs", std::max(1U, 100 * finding.reproduced / finding.attempts)) : "");
}

std::string general_title(const Finding& finding, const finding::Report& report) {
  const Outcome outcome = finding.verdict.outcome;
  return formatted("{}{} {}", outcome == Outcome::altered ? "a value from " : "", subject_of(finding, report),
                   traits_of(outcome).effect);
}

std::string title_with_rarity(const Finding& finding, const finding::Report& report) {
  return title(finding, report) + (finding.rarity ? formatted(" ({})", name_of(*finding.rarity)) : "");
}

}  // namespace jostle::report

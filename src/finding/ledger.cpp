#include "finding/ledger.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/words.hpp"
#include "crash/crash.hpp"
#include "finding/scale.hpp"

namespace jostle::finding {
namespace {

Finding* find_in(std::deque<Finding>& findings, const std::string& id) {
  const auto found = std::ranges::find(findings, id, &Finding::id);
  return found == findings.end() ? nullptr : &*found;
}

void add_place(Finding& finding, const std::optional<Place>& place) {
  if (!place) return;
  const auto same = [&](const Place& other) {
    return other.fixture == place->fixture && other.pointer == place->pointer &&
           other.position.line == place->position.line;
  };
  if ((finding.place && same(*finding.place)) || std::ranges::any_of(finding.also_at, same)) return;
  if (has_all_places(finding)) {
    add_once(finding.more_among, place->shape);
  } else {
    finding.also_at.push_back(*place);
  }
}

std::vector<Finding> in_report_order(std::deque<Finding>& findings) {
  std::vector<Finding> sorted(std::make_move_iterator(findings.begin()), std::make_move_iterator(findings.end()));
  sort_commonest_first(sorted);
  return sorted;
}

/// A stack says where a crash is, and one parser reads the bodies of all operations.
bool is_same_in_any_operation(const oracle::Verdict& failure) {
  if (failure.outcome == oracle::Outcome::lenient) return failure.schema_rule.empty();
  if (failure.outcome == oracle::Outcome::suspect) return true;
  const bool has_only_message = failure.detail.find(" in \"") != std::string::npos;
  return failure.outcome == oracle::Outcome::crashed && crash::has_frames(failure.detail) && !has_only_message;
}

}  // namespace

std::string Ledger::id_of(std::string_view cause, std::string_view former_cause) const {
  const auto id = [](std::string_view program, std::string_view key) {
    return formatted("{:08x}", hash(formatted("{}\n{}", program, key)) >> 32);
  };
  if (store_.has_accepted && !(former_cause.empty() && former_program_.empty())) {
    std::string former =
        id(former_program_.empty() ? program_ : former_program_, former_cause.empty() ? cause : former_cause);
    if (store_.has_accepted(former)) return former;
  }
  return id(program_, cause);
}

std::string Ledger::id_of(const oracle::Verdict& failure, std::string_view cause, std::string_view former_cause) const {
  if (operation_.empty()) return id_of(cause, former_cause);
  // A decoder that takes null for a missing member, or any text for a date, breaks a rule wherever there is one.
  if (!failure.schema_rule.empty() && !failure.cause.empty()) return id_of(failure.cause);
  if (is_same_in_any_operation(failure)) return id_of(cause);
  return id_of(formatted("{}\n{}", failure.operation.empty() ? operation_ : failure.operation, cause));
}

bool Ledger::shows(const oracle::Verdict& failure) const {
  const auto is_same = [&](const Finding& finding) { return finding.verdict.same_failure(failure); };
  return std::ranges::any_of(findings_, is_same) || std::ranges::any_of(accepted_, is_same);
}

bool Ledger::is_accepted(const std::string& id, const std::string& shape, const std::string& mutagen) const {
  if (!store_.is_accepted) return false;
  const std::scoped_lock lock(answering_);
  const auto [answer, is_new] = answers_.try_emplace({id, shape, mutagen});
  if (is_new) answer->second = store_.is_accepted(id, shape, mutagen);
  return answer->second;
}

bool Ledger::fails_at(FailOn level) const {
  return std::ranges::any_of(findings_, [&](const Finding& finding) { return finding::fails_at(level, finding); });
}

bool Ledger::has(const std::string& id) const {
  return std::ranges::count(findings_, id, &Finding::id) + std::ranges::count(accepted_, id, &Finding::id) > 0;
}

Finding* Ledger::find(const std::string& id) { return find_in(findings_, id); }
Finding* Ledger::find_accepted(const std::string& id) { return find_in(accepted_, id); }

bool Ledger::wants_evidence(const Finding& candidate) {
  const Finding* const known = find_in(is_accepted(candidate) ? accepted_ : findings_, candidate.id);
  return known == nullptr || is_better_evidence(candidate.rarity, candidate.edits, candidate.oddity, *known);
}

Finding& Ledger::add(Finding finding) {
  const bool accepted = is_accepted(finding);
  std::deque<Finding>& list = accepted ? accepted_ : findings_;
  Finding* known = find_in(list, finding.id);
  if (!wants_evidence(finding)) {
    add_place(*known, finding.place);
    return *known;
  }
  if (known == nullptr) {
    known = &list.emplace_back(std::move(finding));
  } else {
    Finding earlier = std::exchange(*known, std::move(finding));
    known->spellings = std::move(earlier.spellings);
    for (const auto& [shape, mutagens] : earlier.hung_with) {
      for (const std::string& mutagen : mutagens) add_once(known->hung_with[shape], mutagen);
    }
    known->more_among = std::move(earlier.more_among);
    add_place(*known, earlier.place);
    for (const Place& place : earlier.also_at) add_place(*known, place);
  }
  if (!accepted && store_.save) store_.save(*known);
  return *known;
}

void Ledger::withdraw_if(const std::function<bool(Finding&)>& fails) {
  for (auto finding = findings_.begin(); finding != findings_.end();) {
    if (!fails(*finding)) {
      ++finding;
      continue;
    }
    if (store_.withdraw) store_.withdraw(*finding);
    finding = findings_.erase(finding);
  }
}

void Ledger::move_to(Report& report) {
  for (Finding& finding : in_report_order(findings_))
    (finding.is_hint ? report.hints : report.findings).push_back(std::move(finding));
  report.accepted = in_report_order(accepted_);
}

}  // namespace jostle::finding

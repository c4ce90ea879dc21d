#include "engine/diagnosis/failure_splitter.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "engine/budgets.hpp"
#include "shrink/search.hpp"

namespace jostle::engine {
namespace {

bool has_shape(const Finding& finding, const std::string& shape) {
  return (finding.place && finding.place->shape == shape) ||
         std::ranges::count(finding.also_at, shape, &finding::Place::shape) != 0 ||
         std::ranges::count(finding.more_among, shape) != 0;
}

void add_shapes(Finding& finding, std::span<const std::string> shapes) {
  std::set<std::string> all(shapes.begin(), shapes.end());
  all.insert(finding.more_among.begin(), finding.more_among.end());
  finding.more_among.assign(all.begin(), all.end());
}

}  // namespace

Case FailureSplitter::KeptCase::expand() const {
  Case whole = id.source->expand(id);
  whole.expectation.survival = survival;
  return whole;
}

bool FailureSplitter::keep_if_failing(const CaseId& id, bool survival) {
  const auto keep = [&](const CaseId& part) {
    const KeptCase kept{part, survival};
    const Verdict verdict = verdicts_.verdict_of(kept.expand());
    if (verdict.failed() && std::ranges::count(kept_, kept) == 0) kept_.push_back(kept);
    if (verdict.failed() && !is_among(kept_failures_, verdict)) kept_failures_.push_back(verdict);
    if (verdict.ends_process() && !shows(verdict)) deaths_.push_back(verdict);
    return verdict.failed();
  };
  // A case may have passed by luck before a crash was known to be intermittent.
  if (session_->confirmer.needs_many_runs()) verdicts_.clear();
  const std::uint64_t before = session_->workers.runs();
  const bool has_failed = std::ranges::count_if(id.split(), keep) > 0 || keep(id);
  if (!has_failed && session_->workers.jobs() > 1) runs_lost_to_jobs_ += session_->workers.runs() - before;
  return has_failed;
}

bool FailureSplitter::keep_without_running(const CaseId& id, const Verdict& failure) {
  if (!is_among(kept_failures_, failure) || failure.replies.empty()) return false;
  if (session_->deadline.left() > static_cast<double>(runs_to_begin) * failure.replies.front().duration) return false;
  const KeptCase kept{id, false};
  if (std::ranges::count(kept_, kept) == 0) kept_.push_back(kept);
  return true;
}

/// Once the run has failed and the time is over, only another kind of failure is worth a finding that is not shrunk.
bool FailureSplitter::is_too_late_for(const Verdict& failure) const {
  return session_->deadline.is_over() && session_->has_failed() && session_->ledger.shows(failure);
}

void FailureSplitter::diagnose() {
  // What was seen before the program proved flaky has not been seen often enough.
  if (session_->confirmer.needs_many_runs()) verdicts_.clear();
  std::ranges::stable_sort(kept_, {}, [](const KeptCase& one) { return one.id.source->as_broad()->order_of(one.id); });
  session_->progress.expect("tracing failures", 60 + (3 * kept_.size()), 1);
  // Every cause gets its first place before any gets its second, in case the runs do not last.
  for (const bool is_first_round : {true, false}) {
    for (const KeptCase& kept : kept_) {
      if (has_spent(runs_to_begin)) {
        return session_->note(formatted(
            "{}: not every failure was traced within 500 runs; fix these findings and run again, or use --skip",
            visible(session_->fixture_result().name)));
      }
      if (std::ranges::all_of(kept_failures_, [this](const Verdict& failure) { return is_too_late_for(failure); })) {
        return session_->note("--max-time was over before every failure was traced to an edit");
      }
      Rest rest{kept.expand()};
      diagnosis_->unless_unstable(*rest.edited.origin, [&] {
        rest.verdict = verdicts_.verdict_of(rest.edited);
        if (is_too_late_for(rest.verdict)) return;
        if (!is_first_round) return take_apart(std::move(rest));
        if (rest.verdict.failed() && kept.id.source->as_broad()->looks_new(kept.id, rest.verdict, session_->ledger))
          diagnose_next(rest);
      });
    }
  }
}

bool FailureSplitter::has_spent(std::uint64_t runs) const {
  // A bound must not turn a failure into a pass, and a flaky program needs several times the runs for everything.
  const std::uint64_t factor =
      (session_->confirmer.needs_many_runs() ? run_factor_if_flaky : 1) * session_->settings.programs.size();
  const bool has_failed = has_finding_ && session_->has_failed();
  return has_failed && session_->fixture_runs() - diagnosis_->minimizing_runs() - runs_lost_to_jobs_ >= runs * factor;
}

void FailureSplitter::take_apart(Rest rest) {
  while (rest.verdict.failed() && !has_spent(runs_to_begin) && !is_too_late_for(rest.verdict)) {
    const bool has_lost_edits =
        set_aside(rest, Reach::same_site) || set_aside(rest, Reach::same_shape) || set_aside(rest, Reach::anywhere);
    if (!has_lost_edits && !diagnose_next(rest)) return;
  }
}

Finding* FailureSplitter::covering(const IdentifiedCause& cause, Reach reach) const {
  finding::Ledger& ledger = session_->ledger;
  // A commoner edit must get its turn to become the evidence, or --fail-on would pass over it.
  const Finding* const known = cause.is_accepted ? nullptr : ledger.find(cause.id);
  if (known != nullptr && cause.rarity < known->rarity) return nullptr;
  if (reach == Reach::same_site) {
    if (Finding* const finding = diagnosis_->located(cause)) return finding;
    return cause.is_accepted ? ledger.find_accepted(cause.id) : nullptr;
  }
  Finding* const finding = ledger.find(cause.id);
  if (finding == nullptr || !has_all_places(*finding)) return nullptr;
  return reach == Reach::anywhere || has_shape(*finding, cause.shape) ? finding : nullptr;
}

/// Takes out the edits that a known finding covers, and runs the rest. Returns whether there were any.
bool FailureSplitter::set_aside(Rest& rest, Reach reach) {
  std::map<std::string, std::pair<Finding*, Covered>> taken;  // By id.
  std::erase_if(rest.edited.edits, [&](const json::Edit& edit) {
    IdentifiedCause cause = diagnosis_->identify(rest.only(edit), rest.verdict);
    Finding* const finding = covering(cause, reach);
    if (finding == nullptr) return false;
    Covered& own = taken.try_emplace(cause.id, finding, Covered()).first->second.second;
    if (reach != Reach::same_site) own.shapes.push_back(std::move(cause.shape));
    if (reach == Reach::anywhere) own.edits.push_back(edit);
    return true;
  });
  if (taken.empty()) return false;
  Verdict without = verdicts_.verdict_of(rest.edited);
  // If the failure went with those edits, they caused it; which finding's they were is certain only if there is one.
  const bool were_needed = !without.same_failure(rest.verdict) && taken.size() == 1;
  for (const auto& [id, entry] : taken) {
    const auto& [finding, covered] = entry;
    const bool is_shown = reach == Reach::anywhere && add_failing_shapes(*finding, rest, covered);
    if (!is_shown && were_needed) add_shapes(*finding, covered.shapes);
    if (is_shown || were_needed) add_to_finding(*finding, rest.edited);
  }
  rest.verdict = std::move(without);
  return true;
}

/// Finds by halving at which shapes the edits fail, without shrinking or confirming. Accepting a finding accepts these,
/// so a group that cannot be split counts whole. Returns false unless the edits are seen to fail by themselves.
bool FailureSplitter::add_failing_shapes(Finding& finding, const Rest& rest, const Covered& covered) {
  const auto fail = [&](std::span<const std::string> shapes) -> std::optional<bool> {
    if (runs_on_shapes_ >= runs_for_shapes || has_spent(runs_to_begin) || session_->deadline.is_over())
      return std::nullopt;
    Case part{rest.edited.id, rest.edited.origin, {}, rest.edited.expectation};
    for (std::size_t i = 0; i < covered.edits.size(); ++i) {
      if (std::ranges::binary_search(shapes, covered.shapes[i])) part.edits.push_back(covered.edits[i]);
    }
    const std::uint64_t before = session_->workers.runs();
    const bool is_same = verdicts_.verdict_of(part).same_failure(rest.verdict);
    runs_on_shapes_ += session_->workers.runs() - before;
    return is_same;
  };
  const std::set<std::string> distinct(covered.shapes.begin(), covered.shapes.end());
  const std::vector<std::string> sorted(distinct.begin(), distinct.end());
  if (!fail(sorted).value_or(false)) return false;
  shrink::visit_failing_groups(std::span(sorted), fail, [&](std::span<const std::string> shapes) {
    add_shapes(finding, shapes);
    return true;
  });
  return true;
}

/// Has one cause diagnosed, and takes its sites out. Returns whether to go on with the rest.
bool FailureSplitter::diagnose_next(Rest& rest) {
  if (rest.verdict.outcome == Outcome::hung) {
    using Kind = SizeExplanation::Kind;
    SizeExplanation size = diagnosis_->explain_by_size(rest.edited, rest.verdict);
    if (size.kind == Kind::slow || size.kind == Kind::passed) return false;
    if (size.kind == Kind::failure) rest.verdict = std::move(size.failure);
  }
  const shrink::Budget budget(shrink::Budget::unlimited, [this] { return has_spent(runs_to_shrink); });
  const DiagnosisResult result = diagnosis_->diagnose(rest.edited, rest.verdict, verdicts_, budget);
  if (result.finding == nullptr) return false;
  has_finding_ = true;
  add_to_finding(*result.finding, rest.edited);
  if (!result.is_recorded && result.verdict.least_rarity() > rest.verdict.least_rarity()) {
    // The edits only looked commoner than the known finding, which can now take their places.
    rest.verdict.rarity_reason = result.verdict.rarity_reason;
    return true;
  }
  if (!result.is_recorded || !result.is_shrunk || result.shrunk.origin != rest.edited.origin) return false;

  const auto site_of = [&](const json::Edit& edit) {
    return rest.edited.source().cause_of(rest.only(edit), rest.verdict).site;
  };
  std::set<std::optional<Site>> sites;
  for (const json::Edit& edit : result.shrunk.edits) sites.insert(site_of(edit));
  const auto is_explained = [&](const json::Edit& edit) { return sites.contains(site_of(edit)); };
  // If none goes, the edits were only long, and would lead to the same padding again.
  if (std::erase_if(rest.edited.edits, is_explained) == 0) return false;
  rest.verdict = verdicts_.verdict_of(rest.edited);
  return true;
}

void FailureSplitter::add_to_finding(Finding& finding, const Case& failing) {
  session_->note_sighting(finding);
  if (!failing.name.empty()) add_once(finding.spellings, failing.name);
}

}  // namespace jostle::engine

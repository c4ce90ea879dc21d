#include "engine/diagnosis/diagnosis.hpp"

#include "base/format.hpp"
#include "engine/diagnosis/origin_reducer.hpp"

namespace jostle::engine {
namespace {

constexpr unsigned odder_than_any_single_case = 10;

}  // namespace

IdentifiedCause Diagnosis::identify(const Case& failing, const Verdict& verdict) const {
  IdentifiedCause cause{failing.source().cause_of(failing, verdict)};
  // What spoils later replies is another fault than what spoils its own, unless the reply tells them apart.
  if (failing.sequence && traits_of(verdict.outcome).grouping != oracle::Grouping::by_detail)
    cause.key += " in a sequence";
  if (failing.sequence) cause.oddity += odder_than_any_single_case;
  const std::string former_key =
      verdict.former_detail.empty() ? "" : replaced(cause.key, verdict.detail, verdict.former_detail);
  cause.id = session_->ledger.id_of(cause.key, former_key);
  if (cause.site) cause.shape = fixture_->shape(cause.site->token);
  // Better evidence for a hang is not worth three more timeouts.
  if (verdict.outcome == Outcome::hung) cause.oddity = 0;
  return cause;
}

Finding* Diagnosis::known(const IdentifiedCause& cause) const {
  finding::Ledger& ledger = session_->ledger;
  return ledger.is_accepted(cause.id, cause.shape) ? ledger.find_accepted(cause.id) : ledger.find(cause.id);
}

Finding* Diagnosis::located(const IdentifiedCause& cause) const {
  const auto found = located_.find({cause.id, cause.site.value_or(Site())});
  return found == located_.end() ? nullptr : found->second;
}

bool Diagnosis::is_worth_confirming(const Case& shrunk, const IdentifiedCause& cause) const {
  const Finding* const finding = known(cause);
  if (finding == nullptr) return true;
  if (!cause.site) return false;
  if (finding::is_better_evidence(shrunk.edits.size(), cause.oddity, *finding)) return true;
  return cause.is_one_place && located(cause) == nullptr && !has_all_places(*finding);
}

DiagnosisResult Diagnosis::diagnose(Case failing, Verdict verdict, VerdictCache& verdicts, shrink::Budget budget) {
  const Case manner{.expectation = failing.expectation, .sequence = failing.sequence};
  bool has_changed = false;
  const CaseFails fails = [&](Case simpler) {
    const bool is_same =
        budget.spend() && verdicts.verdict_of(manner.with_form(std::move(simpler))).same_failure(verdict);
    has_changed = has_changed || is_same;
    return is_same;
  };
  const Source& source = failing.source();
  DiagnosisResult result{manner.with_form(source.shrink(std::move(failing), fails, budget))};
  if (has_changed) result.verdict = verdicts.verdict_of(result.shrunk);
  if (!result.verdict.same_failure(verdict)) result.verdict = std::move(verdict);
  if (budget.is_cut_short()) return result;

  const IdentifiedCause cause = identify(result.shrunk, result.verdict);
  const bool was_intermittent = session_->confirmer.is_intermittent(result.verdict);
  result.is_recorded = is_worth_confirming(result.shrunk, cause);
  result.finding =
      result.is_recorded ? confirm_and_record(result.shrunk, result.verdict, cause, verdicts) : known(cause);
  if (result.finding != nullptr) return result;
  verdicts.clear();
  // Simpler cases may have passed by luck.
  if (was_intermittent || !session_->confirmer.is_intermittent(result.verdict)) return result;
  return diagnose(std::move(result.shrunk), std::move(result.verdict), verdicts, std::move(budget));
}

Finding* Diagnosis::confirm_and_record(const Case& shrunk, const Verdict& verdict, const IdentifiedCause& cause,
                                       VerdictCache& verdicts) {
  const Source& source = shrunk.source();
  Finding finding{.id = cause.id, .edits = shrunk.edits.size(), .oddity = cause.oddity};
  source.describe(shrunk, verdict, finding);
  // Any other only adds a place, which is worth fewer runs.
  const bool is_evidence = session_->ledger.wants_evidence(finding);

  OriginReducer reducer(*session_, shrunk, verdict);
  const bool may_reduce = is_evidence && !shrunk.sequence;
  if (may_reduce && !shrunk.origin->additions.empty()) {
    finding.enrichment = reducer.drop_additions();
    Finding reduced;
    source.describe(reducer.reduced(), verdict, reduced);
    finding.changes = std::move(reduced.changes);
  }
  if (may_reduce && session_->settings.minimize && !cause.needs_all_members) {
    const std::uint64_t before = session_->workers.runs();
    reducer.drop_members();
    minimizing_runs_ += session_->workers.runs() - before;
  }

  const Case& evidence = reducer.reduced();
  if (session_->confirmer.confirm(finding, evidence.origin->baseline, evidence.trial(), verdict, is_evidence) !=
      Confirmer::Result::holds)
    return nullptr;
  const RunCase run = [&](const Case& other) {
    return verdicts.verdict_of(shrunk.sequence ? shrunk.with_form(other) : other);
  };
  if (is_evidence) source.run_for_details(shrunk, verdict, run, finding);
  Finding& recorded = session_->record(std::move(finding));
  if (!shrunk.name.empty()) add_once(recorded.spellings, shrunk.name);
  located_[{cause.id, cause.site.value_or(Site())}] = &recorded;
  return &recorded;
}

bool Diagnosis::unless_unstable(const Origin& origin, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Untestable&) {
    if (origin.parent == nullptr) throw;
  }
  session_->confirmer.check_baseline(origin.parent->baseline);
  session_->note(formatted("the result is not stable for {}, so that was left out", origin.description));
  return false;
}

}  // namespace jostle::engine

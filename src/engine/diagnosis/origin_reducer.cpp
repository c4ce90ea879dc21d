#include "engine/diagnosis/origin_reducer.hpp"

#include <utility>

#include "engine/budgets.hpp"
#include "json/parse.hpp"
#include "oracle/altered.hpp"

namespace jostle::engine {

using shrink::Contrast;

shrink::Budget OriginReducer::new_budget() const {
  return shrink::Budget(tries_to_reduce_an_origin, [this] { return session_->deadline.is_over(); });
}

std::string OriginReducer::drop_additions() {
  std::vector<json::Span> additions = failing_->origin->additions;
  shrink::Budget budget = new_budget();
  const auto still_fails = [&](const Contrast& smaller) { return budget.spend() && fails(smaller); };
  adopt(shrink::drop_additions(contrast(), additions, still_fails));
  std::string text;
  for (const json::Span span : additions) text += failing_->origin->document->text(span);
  return excerpt(text, 0, 60);
}

void OriginReducer::drop_members() {
  // A mutation brings or takes a comma, which is right only while its neighbours stay.
  const auto is_json = [](const Contrast& some) {
    return json::try_parse(json::render(some.document, some.edits).bytes).document.has_value();
  };
  Contrast whole = contrast();
  const bool was_json = is_json(whole);
  const auto still_fails = [&](const Contrast& smaller) { return is_json(smaller) == was_json && fails(smaller); };
  adopt(shrink::drop_members(std::move(whole), still_fails, new_budget()));
}

bool OriginReducer::fails(const Contrast& contrast) {
  const Trial trial{json::render(contrast.document, contrast.edits), failing_->expectation};
  if (trial.input.cuts.empty() && trial.input.bytes == contrast.document.source()) return false;
  std::optional<Baseline> baseline =
      session_->baselines.try_establish(std::string(contrast.document.source()), failing_->origin->baseline);
  if (baseline && verdict_->outcome == Outcome::altered) oracle::learn_echoes(*baseline, session_->reader);
  if (!baseline || !session_->confirmer.reproduce(*baseline, trial).same_failure(*verdict_)) return false;
  // A smaller fixture may be one on which the program is not stable, or the programs disagree anyway.
  if (!session_->confirmer.is_steady(*baseline, trial.expectation.agreement)) return false;
  last_failing_ = std::move(baseline);
  return true;
}

/// Both searches end on the last contrast that they saw fail, or where they began.
void OriginReducer::adopt(Contrast contrast) {
  if (!last_failing_ || last_failing_->input.bytes != contrast.document.source()) return;
  document_ = std::move(contrast.document);
  origin_ = {&*document_, *std::exchange(last_failing_, std::nullopt)};
  reduced_.origin = &origin_;
  reduced_.edits = std::move(contrast.edits);
}

}  // namespace jostle::engine

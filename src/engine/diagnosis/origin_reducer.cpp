#include "engine/diagnosis/origin_reducer.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/words.hpp"
#include "engine/budgets.hpp"
#include "engine/diagnosis/validity.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "oracle/altered.hpp"

namespace jostle::engine {
namespace {

/// "a fraction at /price and é in a string". Characters alone are given bare, as the report's field has them.
std::string words_for(std::span<const json::Addition> additions, const json::Document& fixture) {
  constexpr std::size_t most_named = 3;
  std::string characters;
  std::vector<std::string> named;
  for (const json::Addition& addition : additions) {
    if (addition.name.empty()) {
      characters += addition.text;
    } else if (named.size() <= most_named) {
      const std::string pointer = json::pointer_to(fixture, addition.place);
      add_once(named, formatted("{}{}{}", addition.name, pointer.empty() ? "" : " at ", pointer));
    }
  }
  characters = excerpt(characters, 0, 60);
  if (named.empty()) return characters;
  if (named.size() > most_named) named.back() = "more";
  if (!characters.empty()) named.insert(named.begin(), characters + " in a string");
  return joined(named, " and ");
}

}  // namespace

using shrink::Contrast;

shrink::Budget OriginReducer::new_budget() const {
  return shrink::Budget(tries_to_reduce_an_origin, [this] { return session_->deadline.is_over(); });
}

std::string OriginReducer::drop_additions() {
  std::vector<json::Addition> additions = failing_->origin->additions;
  shrink::Budget budget = new_budget();
  const auto still_fails = [&](const Contrast& smaller) { return budget.spend() && fails(smaller); };
  adopt(shrink::drop_additions(contrast(), additions, still_fails));
  origin_.parent = failing_->origin->parent;
  origin_.additions = std::move(additions);
  return words_for(origin_.additions, *origin_.parent->document);
}

void OriginReducer::drop_members() {
  // A mutation brings or takes a comma, which is right only while its neighbours stay.
  const auto is_json = [](const Contrast& some) {
    return json::try_parse(json::render(some.document, some.edits).bytes).document.has_value();
  };
  Contrast whole = contrast();
  const bool was_json = is_json(whole);
  const auto is_valid = [&](const Contrast& some) {
    const Origin origin{&some.document};
    return is_valid_variation(session_->reader, {.origin = &origin, .edits = some.edits});
  };
  const bool was_valid = is_valid(whole);
  const auto still_fails = [&](const Contrast& smaller) {
    return is_json(smaller) == was_json && (!was_valid || is_valid(smaller)) && fails(smaller);
  };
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

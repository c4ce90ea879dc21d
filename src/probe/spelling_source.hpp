#pragma once

#include <atomic>
#include <vector>

#include "engine/fixture.hpp"
#include "engine/source.hpp"
#include "probe/enrichment.hpp"
#include "spell/plan.hpp"

namespace jostle::probing {

/// Each case applies a few spellings, which are its parts, at all their places at once. The result must not change.
class SpellingSource final : public engine::BroadSource {
 public:
  /// The fixture, the origins and the scope must outlive it.
  SpellingSource(const engine::Fixture& fixture, Origins origins, const spell::Scope& scope,
                 std::vector<spell::Recipe> recipes)
      : fixture_(&fixture), origins_(std::move(origins)), scope_(&scope), recipes_(std::move(recipes)) {}

  std::size_t size() const { return recipes_.size(); }

  std::optional<engine::CaseId> next(std::uint64_t position) override;
  const engine::Origin* render(const engine::CaseId& id, engine::Job job, oracle::Trial& out) const override;
  engine::Case expand(const engine::CaseId& id) const override;
  void record_answer(const engine::CaseId& id, engine::Answer answer, finding::FixtureResult& result) override;

  engine::Case shrink(engine::Case failing, const engine::CaseFails& fails, const shrink::Budget&) const override;
  engine::Cause cause_of(const engine::Case& failing, const oracle::Verdict& verdict) const override;
  void describe(const engine::Case& failing, const oracle::Verdict&, finding::Finding& finding) const override;
  void describe_example(const engine::CaseId& id, finding::Finding& example) const override;
  void run_for_details(const engine::Case& failing, const oracle::Verdict& verdict, const engine::RunCase& run,
                       finding::Finding& finding) const override;

  /// The same case with its padding and long runs of zeros cut to this part of their size, if it has any.
  std::optional<engine::Case> resized(const engine::Case& large, double part) const override;

  std::uint64_t order_of(const engine::CaseId& id) const override;
  bool looks_new(const engine::CaseId& id, const oracle::Verdict& verdict,
                 const finding::Ledger& ledger) const override;

  /// Whether a case has turned out too large to send.
  bool has_passed_limit() const { return has_passed_limit_; }

 private:
  spell::Selection spellings_of(const engine::CaseId& id) const;
  const engine::Origin& origin_of(const engine::CaseId& id) const;
  const spell::Spelling& spelling_behind(const engine::Case& failing) const;
  Rarity rarity_of(const engine::Case& failing) const;

  const engine::Fixture* fixture_;
  Origins origins_;
  const spell::Scope* scope_;
  std::vector<spell::Recipe> recipes_;  ///< A case's first number is an index here.
  std::size_t next_ = 0;
  mutable std::atomic<bool> has_passed_limit_ = false;
};

}  // namespace jostle::probing

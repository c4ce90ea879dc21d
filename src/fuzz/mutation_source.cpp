#include "fuzz/mutation_source.hpp"

#include <set>

#include "fuzz/describe.hpp"
#include "fuzz/schedule.hpp"
#include "shrink/search.hpp"

namespace jostle::fuzzing {
namespace {

using engine::Case;
using engine::CaseId;
using mutate::Mutation;
using oracle::Outcome;
using Mutations = std::span<const Mutation>;

class MutationSource final : public engine::Source {
 public:
  explicit MutationSource(const SourceInput& input)
      : fixture_(input.fixture),
        origin_(input.origin),
        scope_(input.scope),
        promises_(document(), *scope_),
        schedule_(document(), *scope_, promises_, input.random),
        buffers_(input.jobs) {}

  std::optional<CaseId> next() override {
    std::optional<CaseId> id = schedule_.next();
    if (id) id->source = this;
    return id;
  }

  const engine::Origin* render(const CaseId& id, engine::Job job, oracle::Trial& out) const override {
    Stack& stack = buffers_[job].stack;
    if (!schedule_.fill(id, stack)) return nullptr;
    mutate::render(document().source(), stack.mutations(), out.input.bytes);
    out.expectation = expectation_for(stack.mutations());
    return origin_;
  }

  Case expand(const CaseId& id) const override {
    Stack stack;
    schedule_.fill(id, stack);
    const std::vector<Mutation> mutations = id.parts_among(stack.mutations());
    return {id.with_parts(id.parts & CaseId::all_of(stack.count)), origin_, mutate::edits_of(document(), mutations),
            expectation_for(mutations), mutations.size() == 1 ? mutations.front().mutagen->name : ""};
  }

  void record_answer(const CaseId& id, engine::Answer answer, finding::FixtureResult& result) override {
    Source::record_answer(id, answer, result);
    const mutate::Mutagen* const mutagen = Schedule::mutagen_of(id);
    if (answer == engine::Answer::skipped || mutagen == nullptr || !tried_.insert(mutagen).second) return;
    result.families.clear();
    for (const mutate::Mutagen* tried : tried_) result.families.emplace_back(tried->name);
  }

  Case shrink(Case failing, const engine::CaseFails& fails, const shrink::Budget& /*budget*/) const override {
    const auto combined = [&](const std::vector<CaseId>& parts) {
      CaseId id = failing.id.with_parts(0);
      for (const CaseId& part : parts) id.parts |= part.parts;
      return expand(id);
    };
    return combined(
        shrink::without_needless(failing.id.split(), [&](const auto& rest) { return fails(combined(rest)); }));
  }

  engine::Cause cause_of(const Case& failing, const oracle::Verdict& verdict) const override {
    const std::vector<Mutation> mutations = mutations_of(failing.id);
    const Promise* const promise = promise_about(mutations);
    const auto kind_of_input = [&]() -> std::string_view {
      if (verdict.outcome == Outcome::not_rejected && promise != nullptr) return promise->text;
      if (mutations.size() > 1) return "several";
      const mutate::Mutagen& mutagen = *mutations.front().mutagen;
      return verdict.outcome == Outcome::invalid_output ? mutagen.set : mutagen.name;
    };
    return {.key = cause_key(verdict, kind_of_input),
            .site = engine::Site{mutations.front().token},
            .oddity = oddity_of(mutations.front()),
            .is_one_place = mutations.size() == 1,
            // Without the other members, a program may be right to accept what it had to refuse.
            .needs_all_members = promise != nullptr};
  }

  void describe(const Case& failing, const oracle::Verdict& verdict, finding::Finding& finding) const override {
    const std::vector<Mutation> mutations = mutations_of(failing.id);
    const Mutation& first = mutations.front();
    const json::Document& as_saved = fixture_->document();
    const bool has_own_offset = first.mutagen->validity() == mutate::Validity::malformed && &document() == &as_saved;
    finding.family = family_of(mutations);
    finding.place = fixture_->place(first.token, has_own_offset ? first.span.begin : as_saved[first.token].begin);
    for (const Mutation& mutation : mutations) finding.changes.push_back(describe_mutation(document(), mutation));
    const Promise* const promise = promise_about(mutations);
    if (promise != nullptr && verdict.outcome == Outcome::not_rejected)
      finding.changes.front().remark = "against " + promise->option();
  }

 private:
  /// On a cache line of its own, since its job writes to it for every case.
  struct alignas(64) Buffer {
    Stack stack;
  };

  const json::Document& document() const { return *origin_->document; }

  std::vector<Mutation> mutations_of(const CaseId& id) const {
    Stack stack;
    schedule_.fill(id, stack);
    return id.parts_among(stack.mutations());
  }

  /// A promise is about one mutation alone: another could make it harmless.
  const Promise* promise_about(Mutations mutations) const {
    return mutations.size() == 1 ? promises_.refusing(mutations.front()) : nullptr;
  }

  /// Only valid mutations come together, so the first tells the validity of all.
  oracle::Expectation expectation_for(Mutations mutations) const {
    oracle::Expectation expected = scope_->expectation(mutations.front().mutagen->validity(), origin_->agreement);
    expected.refusal = expected.refusal || promise_about(mutations) != nullptr;
    expected.same_result = mutations.size() == 1 && promises_.ignores(mutations.front());
    return expected;
  }

  const engine::Fixture* fixture_;
  const engine::Origin* origin_;
  const Scope* scope_;
  Promises promises_;
  Schedule schedule_;
  mutable std::vector<Buffer> buffers_;     ///< One for each job.
  std::set<const mutate::Mutagen*> tried_;  ///< Rows of one table, so in its order.
};

}  // namespace

std::unique_ptr<engine::Source> mutation_source(const SourceInput& input) {
  return std::make_unique<MutationSource>(input);
}

}  // namespace jostle::fuzzing

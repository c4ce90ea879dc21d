#include "fuzz/mutation_source.hpp"

#include <algorithm>
#include <set>

#include "fuzz/cause.hpp"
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

  std::optional<CaseId> next(std::uint64_t position) override {
    std::optional<CaseId> id = schedule_.next(position);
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
    const bool is_tried = mutagen != nullptr && answer != engine::Answer::skipped && answer != engine::Answer::repeated;
    singles_tried_ += is_tried ? 1 : 0;
    singles_repeated_ += mutagen != nullptr && answer == engine::Answer::repeated ? 1 : 0;
    result.mutations = {singles_tried_, schedule_.singles() - singles_repeated_};
    if (!is_tried || !tried_.insert(mutagen).second) return;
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

  std::vector<CaseId> commoner_forms(const Case& extreme) const override {
    if (Schedule::mutagen_of(extreme.id) == nullptr) return {};
    const Mutation mutation = mutations_of(extreme.id).front();
    std::vector<CaseId> forms = schedule_.singles_at(mutation.token);
    if (const auto& sizes = mutation.mutagen->sizes) {
      for (const std::uint32_t size : {std::max(sizes->everyday, 2U), sizes->unusual})
        forms.push_back(Schedule::resized(extreme.id, size));
    }
    const auto rarity = [this](const CaseId& id) { return mutate::rarity_of(document(), mutations_of(id).front()); };
    std::erase_if(forms, [&](const CaseId& id) { return rarity(id) == Rarity::extreme; });
    std::ranges::stable_sort(forms, {}, rarity);
    for (CaseId& id : forms) id.source = extreme.id.source;
    return forms;
  }

  std::optional<Case> resized(const Case& large, double part) const override {
    const mutate::Mutagen* const mutagen = Schedule::mutagen_of(large.id);
    if (mutagen == nullptr || !mutagen->sizes) return std::nullopt;
    const std::uint32_t size = mutations_of(large.id).front().size;
    if (size <= mutagen->sizes->unusual) return std::nullopt;
    return expand(Schedule::resized(large.id, std::max(1U, static_cast<std::uint32_t>(size * part))));
  }

  engine::Cause cause_of(const Case& failing, const oracle::Verdict& verdict) const override {
    const std::vector<Mutation> mutations = mutations_of(failing.id);
    const Promise* const promise = promise_about(mutations);
    InputKind kind{"several"};
    if (mutations.size() == 1) kind = kind_of_mutation(document(), mutations.front(), verdict.outcome);
    if (verdict.outcome == Outcome::not_rejected && promise != nullptr) kind = {promise->text};
    engine::Cause cause = keyed_cause(verdict, failing.expectation, kind);
    cause.site = engine::Site{mutations.front().token};
    cause.oddity = oddity_of(mutations.front());
    cause.is_one_place = mutations.size() == 1;
    // Without the other members, a program may be right to accept what it had to refuse.
    cause.needs_all_members = promise != nullptr;
    for (const Mutation& mutation : mutations)
      cause.rarity = std::max(cause.rarity, mutate::rarity_of(document(), mutation));
    return cause;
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
    const mutate::Mutagen& mutagen = *mutations.front().mutagen;
    const bool is_like_fixture =
        fixture_->is_relaxed() && (mutagen.name == "comment" || mutagen.name == "trailing-comma");
    oracle::Expectation expected =
        scope_->expectation(is_like_fixture ? mutate::Validity::ambiguous : mutagen.validity(), origin_->agreement);
    expected.keeps = mutations.size() == 1 && promises_.keeps(mutations.front());
    expected.refusal = expected.refusal || promise_about(mutations) != nullptr;
    expected.same_result = mutations.size() == 1 && promises_.ignores(mutations.front());
    // RFC 8259 lets a program limit sizes, depths and the range of numbers.
    const auto is_extreme = [this](const Mutation& one) {
      return mutate::rarity_of(document(), one) == Rarity::extreme;
    };
    expected.valid_is_accepted =
        expected.valid_is_accepted && !expected.refusal && std::ranges::none_of(mutations, is_extreme);
    return expected;
  }

  const engine::Fixture* fixture_;
  const engine::Origin* origin_;
  const Scope* scope_;
  Promises promises_;
  Schedule schedule_;
  mutable std::vector<Buffer> buffers_;     ///< One for each job.
  std::set<const mutate::Mutagen*> tried_;  ///< Rows of one table, so in its order.
  std::uint64_t singles_tried_ = 0;
  std::uint64_t singles_repeated_ = 0;  ///< They give what another has, and so are none of their own.
};

}  // namespace

std::unique_ptr<engine::Source> mutation_source(const SourceInput& input) {
  return std::make_unique<MutationSource>(input);
}

}  // namespace jostle::fuzzing

#include "check/fuzz/cases.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "jostle/generate.hpp"
#include "json/parse.hpp"
#include "mutate/makers.hpp"
#include "mutate/siblings.hpp"
#include "mutate/stack.hpp"

namespace jostle::check {
namespace {

using mutate::Action;
using mutate::Mutation;
using mutate::Places;
using mutate::Validity;

// A large fixture has more single mutations than any run has cases, so the later kinds do not wait for their end.
constexpr std::uint64_t cases_before_pairs = 750;
constexpr std::uint64_t cases_before_stacks = 5000;
constexpr std::uint64_t cases_per_document = 4;

bool is_stackable(const mutate::Mutagen* mutagen) {
  return mutagen->validity() == Validity::valid && mutagen->make != mutate::make::long_array;
}

}  // namespace

Validity validity_of(std::string text) {
  if (json::try_parse(text).document) return Validity::valid;
  drop_byte_order_mark(text);
  const json::Parsed lenient = json::try_parse(std::move(text), {.allow_ambiguous = true});
  return lenient.document || lenient.error.fault == json::Fault::limit ? Validity::ambiguous : Validity::malformed;
}

Cases::Cases(const json::Document& document, const Brief& brief, Random random, bool agreement, bool mutates)
    : document_(&document), brief_(&brief), agreement_(agreement), seed_(random.next()) {
  if (!mutates) return;
  Places allowed = mutate::places_of(document, brief.at, brief.except);
  allowed.resize(document.size(), true);

  Places promised(document.size());
  const auto promise_at = [&](const std::vector<json::TokenId>& values) {
    Places own(document.size());
    for (const json::TokenId id : values) own[id] = allowed[id];
    own = mutate::first_of_each_shape(document, own);
    for (const json::TokenId id : values) promised[id] = promised[id] || own[id];
  };
  for (const Promise& promise : brief.promises) promise_at(promised_.emplace_back(promise.pattern.find_all(document)));
  if (brief.ignores_unknown) promise_at(mutate::find_sites(document, mutate::Sites::object, allowed));
  Places first = mutate::first_of_each_shape(document, allowed);
  Places rest = allowed;
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    first[id] = first[id] || promised[id];
    rest[id] = rest[id] && !first[id];
  }
  add_stage(promised, true, random);
  add_stage(first, false, random);
  add_stage(rest, false, random);
  promised_places_ = std::move(promised);
  pairs_ = mutate::sibling_pairs(stages_[first_stage].space, random);

  std::vector<const mutate::Mutagen*> mutagens;
  std::ranges::copy_if(brief.mutagens, std::back_inserter(mutagens), is_stackable);
  stackable_.emplace(document, mutagens, allowed);
  if (stackable_->size() == 0 || !draw_stack(0, scratch_)) stackable_.reset();
}

void Cases::add_stage(const Places& places, bool promised, Random& random) {
  Stage& stage = stages_.emplace_back(Stage{{*document_, brief_->mutagens, places}, std::nullopt, promised});
  stage.spread.emplace(stage.space, Random(random.next()));
}

bool Cases::is_about(std::size_t promise, const Mutation& mutation) const {
  const bool fits = brief_->promises[promise].is_removal ? mutation.action() == Action::remove
                                                         : mutate::retypes(*document_, mutation);
  return fits && std::ranges::binary_search(promised_[promise], mutation.token);
}

const Promise* Cases::promise_about(const Mutation& mutation) const {
  for (std::size_t i = 0; i < promised_.size(); ++i) {
    if (is_about(i, mutation)) return &brief_->promises[i];
  }
  return nullptr;
}

bool Cases::adds_unknown(const Mutation& mutation) const {
  return brief_->ignores_unknown && mutation.action() == Action::add;
}

void Cases::cross_off_promises(std::set<std::string>& untested) const {
  const mutate::Space& space = stages_.front().space;
  Mutation mutation;
  for (mutate::Slot slot = 0; slot < space.size() && !untested.empty(); ++slot) {
    if (!space.get(slot, mutation)) continue;
    if (adds_unknown(mutation)) untested.erase("--ignores-unknown");
    for (std::size_t i = 0; i < promised_.size(); ++i) {
      if (is_about(i, mutation)) untested.erase(brief_->promises[i].option());
    }
  }
}

std::optional<Ticket> Cases::next() {
  if (!brief_->generate || generated_ >= mutants_) {
    if (const std::optional<Ticket> ticket = next_mutant()) {
      ++mutants_;
      return ticket;
    }
  }
  if (!brief_->generate) return std::nullopt;
  return Ticket{.kind = Ticket::Kind::generated, .numbers = {generated_++}};
}

std::optional<Ticket> Cases::next_mutant() {
  const bool is_stack_due = stackable_ && mutants_ >= cases_before_stacks && mutants_ % 3 == 1;
  const bool is_pair_due = mutants_ >= cases_before_pairs && mutants_ % 3 == 0;
  std::optional<Ticket> ticket;
  if (is_pair_due) ticket = next_pair();
  if (!ticket && !is_stack_due) ticket = next_single();
  if (!ticket && !is_stack_due) ticket = next_pair();
  if (!ticket && stackable_) ticket = Ticket{.kind = Ticket::Kind::stack, .numbers = {stacks_++}};
  return ticket;
}

std::optional<Ticket> Cases::next_single() {
  for (; stage_ < stages_.size(); ++stage_) {
    Stage& stage = stages_[stage_];
    while (const auto slot = stage.spread->next()) {
      const Ticket ticket{Ticket::Kind::single, static_cast<std::uint8_t>(stage_), {*slot}};
      if (!fill(ticket, scratch_)) continue;
      const Mutation& mutation = scratch_.room.front();
      const bool is_promised =
          promised_places_[mutation.token] && (promise_about(mutation) != nullptr || adds_unknown(mutation));
      if (is_promised == stage.promised) return ticket;
    }
  }
  return std::nullopt;
}

std::optional<Ticket> Cases::next_pair() {
  while (pairs_taken_ < pairs_.size()) {
    const Ticket ticket{Ticket::Kind::pair, first_stage, pairs_[pairs_taken_++]};
    if (fill(ticket, scratch_)) return ticket;
  }
  return std::nullopt;
}

bool Cases::fill(const Ticket& ticket, Case& out) const {
  if (ticket.kind == Ticket::Kind::stack) return draw_stack(ticket.numbers[0], out);
  const mutate::Space& space = stages_[ticket.stage].space;
  out.count = ticket.kind == Ticket::Kind::pair ? 2 : 1;
  for (std::size_t i = 0; i < out.count; ++i) {
    const Mutation& mutation = out.room[i];
    if (!space.get(ticket.numbers[i], out.room[i])) return false;
    if (brief_->one_line && mutation.text.find('\n') != std::string::npos) return false;
  }
  return out.count == 1 || mutate::can_stack(out.room[0], out.room[1]);
}

bool Cases::draw_stack(std::uint64_t number, Case& out) const {
  Random random(seed_, number);
  const std::size_t wanted = 2 + random.below(Case::most_mutations - 1);
  out.count = mutate::draw_stack_by_mutagen(*stackable_, random, std::span(out.room).first(wanted));
  return out.count >= 2;
}

void Cases::fill_generated(std::uint64_t number, Case& out) const {
  const std::uint64_t changes = number % cases_per_document;
  ByteMutator mutator(
      generate(
          {.size = *brief_->generate, .seed = seed_, .index = number / cases_per_document, .lines = brief_->one_line}),
      seed_, number);
  out.count = 0;
  out.original = changes == 0 ? std::string() : mutator.bytes();
  while (mutator.steps() < changes) mutator.mutate();
  out.input.bytes = mutator.bytes();
  out.validity = changes == 0 ? Validity::valid : validity_of(out.input.bytes);
  out.expectation = brief_->expectation(out.validity, agreement_);
  out.promise = nullptr;
}

void Cases::splice(Case& out) const {
  mutate::render(document_->source(), out.mutations(), out.input.bytes);

  // Only valid mutations come together, and a promise is about one alone: another could make it harmless.
  const Mutation& first = out.room.front();
  out.original.clear();
  out.validity = first.mutagen->validity();
  out.expectation = brief_->expectation(out.validity, agreement_);
  out.promise = out.count == 1 ? promise_about(first) : nullptr;
  out.expectation.refusal = out.expectation.refusal || out.promise != nullptr;
  out.expectation.same_result = out.count == 1 && adds_unknown(first);
}

bool Cases::render(const Ticket& ticket, Case& out) const {
  if (ticket.kind == Ticket::Kind::generated) {
    fill_generated(ticket.numbers[0], out);
    if (brief_->one_line && out.input.bytes.find_first_of("\r\n") != std::string::npos) return false;
    return out.validity != Validity::malformed || brief_->sends_malformed;
  }
  if (!fill(ticket, out)) return false;
  splice(out);
  return true;
}

Case Cases::of(std::span<const Mutation> mutations) const {
  Case result{.count = mutations.size()};
  std::ranges::copy(mutations, result.room.begin());
  splice(result);
  return result;
}

}  // namespace jostle::check

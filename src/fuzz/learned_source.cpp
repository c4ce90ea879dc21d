#include "fuzz/learned_source.hpp"

#include <algorithm>
#include <utility>

#include "fuzz/cause.hpp"
#include "fuzz/describe.hpp"
#include "fuzz/variant.hpp"
#include "json/minify.hpp"
#include "learn/learner.hpp"

namespace jostle::fuzzing {
namespace {

using engine::Case;
using engine::CaseId;
using learn::Ticket;

constexpr std::uint64_t likeliest_single_mutations = 192;

/// Reading a reply costs more than a small function's run, and random cases seldom teach anything after so many.
constexpr std::uint64_t cases_that_are_all_read = 50'000;
constexpr std::uint64_t later_cases_for_one_read = 16;

learn::Reply reply_for(const target::Reply& reply, const oracle::Verdict& verdict) {
  if (verdict.outcome == oracle::Outcome::crashed)
    return {learn::Response::crashed, "", verdict.detail, reply.coverage};
  // A server's log tells of each request, with its time and port.
  const std::string_view errors = reply.ending == target::Ending::answered ? std::string_view() : reply.errors;
  return {verdict.accepted ? learn::Response::accepted : learn::Response::refused, reply.output, errors,
          reply.coverage};
}

learn::Reply usual_reply(const target::Reply& baseline, std::shared_ptr<const Coverage> coverage) {
  learn::Reply reply = reply_for(baseline, {.accepted = true});
  reply.coverage = std::move(coverage);
  return reply;
}

class LearnedSource final : public engine::LearningSource {
 public:
  LearnedSource(const SourceInput& input, LearningInput learning)
      : fixture_(input.fixture),
        origin_(input.origin),
        scope_(input.scope),
        corpus_(learning.corpus),
        is_shard_(learning.is_shard),
        has_coverage_(learning.coverage != nullptr),
        learner_(document(), usual_reply(origin_->baseline.reply, std::move(learning.coverage)),
                 {{scope_->mutagens, scope_->at, scope_->except, mutate::Guard(document()), scope_->adds_members()},
                  learning.words},
                 input.random),
        lines_of_fixture_(learner_.code().lines()),
        edges_of_fixture_(learner_.code().edges()) {
    if (corpus_ == nullptr) return;
    for (const std::string& text : corpus_->documents())
      ++(learner_.start_from(scope_->one_line ? json::minified(text) : text) ? started_ : left_out_);
  }

  /// Shards must agree on it, and one may fill the corpus before another starts.
  std::uint64_t cases_to_wait_for() const override {
    return corpus_ != nullptr && (is_shard_ || started_ > 0) ? 0 : likeliest_single_mutations;
  }

  std::size_t left_out() const { return left_out_; }

  bool is_promising() const override { return learner_.is_promising(); }

  bool has_coverage() const override { return has_coverage_; }
  Watch watch_of(const CaseId& id) const override {
    return has_coverage_ ? learner_.watch_of(own_ticket(id)) : Watch::nothing;
  }

  void record_coverage(finding::FixtureResult& result) const override {
    if (lines_of_fixture_ > 0) result.lines = {learner_.code().lines(), lines_of_fixture_};
    if (lines_of_fixture_ == 0 && edges_of_fixture_ > 0) result.edges = {learner_.code().edges(), edges_of_fixture_};
  }

  std::optional<CaseId> next(std::uint64_t /*position*/) override {
    const std::optional<Ticket> ticket = learner_.next(is_shard_);
    if (!ticket) return std::nullopt;
    return CaseId{.source = this,
                  .kind = static_cast<std::uint32_t>(ticket->kind),
                  .numbers = {(std::uint64_t{ticket->stage} << 32) | ticket->entry, ticket->number}};
  }

  const engine::Origin* render(const CaseId& id, engine::Job /*job*/, oracle::Trial& out) const override {
    if (!learner_.render(ticket_of(id), out.input.bytes)) return nullptr;
    out.expectation = expectation_for(out.input.bytes);
    return origin_;
  }

  Case expand(const CaseId& id) const override {
    std::string text;
    learner_.render(ticket_of(id), text);
    return {id, origin_, Variant(document(), text).edits(), expectation_for(text)};
  }

  std::unique_ptr<Lesson> lesson_in(const CaseId& id, std::uint64_t number, const oracle::Trial& trial,
                                    const oracle::Verdict& verdict) const override {
    const std::optional<Ticket> ticket = own_ticket(id);
    const std::shared_ptr<const Coverage> coverage =
        verdict.replies.empty() ? nullptr : verdict.replies.front().coverage;
    const bool is_read = number < cases_that_are_all_read || number % later_cases_for_one_read == 0 ||
                         (ticket && ticket->kind == Ticket::Kind::proposal);
    const bool has_ended = verdict.outcome != oracle::Outcome::hung && verdict.outcome != oracle::Outcome::skipped;
    const bool is_json = ticket || trial.expectation.valid_output || id.source->gives_only_json();
    if (!(is_read || coverage) || !has_ended || !is_json || !id.source->edits_fixture())
      return coverage ? std::make_unique<OwnLesson>(learn::Lesson{.coverage = coverage}) : nullptr;
    auto lesson = learner_.lesson_in(ticket, trial.input.bytes, reply_for(verdict.replies.front(), verdict));
    if (lesson) lesson->needs_new_code = !is_read;
    return lesson ? std::make_unique<OwnLesson>(std::move(*lesson)) : nullptr;
  }

  void learn(const CaseId& id, Lesson& lesson) override {
    const learn::Pool& pool = learner_.pool();
    const std::uint32_t entry = pool.size();
    learner_.learn(own_ticket(id), std::move(dynamic_cast<OwnLesson&>(lesson).lesson));
    if (corpus_ != nullptr && pool.size() > entry && pool.merit(entry).any())
      corpus_->keep(pool.document(entry).source());
  }

  Case shrink(Case failing, const engine::CaseFails& fails, const shrink::Budget& /*budget*/) const override {
    failing.edits = Variant(failing).fewest_edits(failing.edits, [&](const json::Edits& edits) {
      return fails({failing.id, origin_, edits, failing.expectation});
    });
    return failing;
  }

  std::optional<Case> resized(const Case& large, double part) const override { return Variant::resized(large, part); }

  engine::Cause cause_of(const Case& failing, const oracle::Verdict& verdict) const override {
    const Ticket ticket = ticket_of(failing.id);
    const std::optional<mutate::Mutation> last = learner_.mutation_of(ticket);
    const Variant variant(failing);
    // Only what is left of a case may name it, or its id would depend on the steps that led to it.
    const bool is_last_alone = last && failing.edits.size() == 1 && last->action() == mutate::Action::replace &&
                               std::get<json::Splice>(failing.edits.front()).text == last->text;
    const InputKind kind = is_last_alone
                               ? kind_of_mutation(learner_.pool().document(ticket.entry), *last, verdict.outcome)
                               : InputKind{"several"};
    engine::Cause cause = keyed_cause(verdict, failing.expectation, kind);
    cause.site = engine::Site{variant.site()};
    cause.oddity = oddity::other_value;
    cause.is_one_place = failing.edits.size() == 1;
    cause.rarity = std::max(variant.rarity(), learner_.least_rarity_of(ticket));
    return cause;
  }

  void describe(const Case& failing, const oracle::Verdict& /*verdict*/, finding::Finding& finding) const override {
    Variant(failing).describe(*fixture_, finding);
  }

 private:
  struct OwnLesson final : Lesson {
    explicit OwnLesson(learn::Lesson own) : lesson(std::move(own)) {}
    learn::Lesson lesson;
  };

  const json::Document& document() const { return *origin_->document; }

  oracle::Expectation expectation_for(std::string_view text) const {
    oracle::Expectation expected = scope_->expectation_for_new_members(origin_->agreement);
    expected.valid_is_accepted = expected.valid_is_accepted && Variant(document(), text).rarity() != Rarity::extreme;
    return expected;
  }

  static Ticket ticket_of(const CaseId& id) {
    return {static_cast<Ticket::Kind>(id.kind), static_cast<std::uint32_t>(id.numbers[0]),
            static_cast<std::uint32_t>(id.numbers[0] >> 32), id.numbers[1]};
  }

  std::optional<Ticket> own_ticket(const CaseId& id) const {
    return id.source == this ? std::optional(ticket_of(id)) : std::nullopt;
  }

  const engine::Fixture* fixture_;
  const engine::Origin* origin_;
  const Scope* scope_;
  Corpus* corpus_;
  bool is_shard_;
  bool has_coverage_;
  std::size_t started_ = 0;  ///< Documents of the corpus.
  std::size_t left_out_ = 0;
  learn::Learner learner_;
  std::uint64_t lines_of_fixture_;
  std::uint64_t edges_of_fixture_;
};

}  // namespace

LearnedCases learned_source(const SourceInput& input, LearningInput learning) {
  auto source = std::make_unique<LearnedSource>(input, std::move(learning));
  const std::size_t left_out = source->left_out();
  return {std::move(source), left_out};
}

}  // namespace jostle::fuzzing

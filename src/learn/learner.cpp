#include "learn/learner.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "json/value_hash.hpp"
#include "learn/refusals/repairs.hpp"
#include "learn/splices.hpp"
#include "learn/words/words.hpp"
#include "mutate/safety.hpp"

namespace jostle::learn {
namespace {

using json::Document;
using json::TokenId;

constexpr std::size_t most_features = 100'000;
constexpr std::size_t most_proposals = 50'000;
constexpr std::size_t most_proposed_bytes = std::size_t{16} << 20;
constexpr std::size_t most_message_bytes = 4096;  // Of each stream.
constexpr unsigned most_steps = 12;
constexpr std::size_t most_growth_beyond_double = 2048;

constexpr std::size_t most_searched_objects = 24;
constexpr std::size_t names_for_the_root = 1536;
constexpr std::size_t names_for_an_object = 512;
constexpr std::size_t names_for_a_new_object = 128;
// Ranking names reads all the words, so only the likeliest get names for their own members.
constexpr std::size_t names_with_inner_names = 16;
constexpr std::size_t most_names_with_inner_names = 64;
constexpr std::size_t inner_names_for_a_name = 48;
constexpr std::size_t values_for_a_member = 8;
constexpr std::size_t most_members_with_values = 64;

enum class CaseKind : std::uint8_t { repair, members, mutation, pair, value };

/// The kinds share the turns so, as far as they have likely cases.
constexpr auto case_kind_turns = [] {
  using enum CaseKind;
  return std::array{repair, members, mutation, repair, members, mutation, pair,
                    repair, members, mutation, repair, value,   mutation, pair};
}();

MemberSearch::Result result_of(const Reply& reply, const std::vector<Feature>& features) {
  return {reply.response, std::accumulate(features.begin(), features.end(), std::uint64_t{0}, json::combined),
          hash(reply.output, hash(reply.errors, static_cast<std::uint64_t>(reply.response)))};
}

/// Of an element, that of its array.
std::string name_of(const Document& document, const std::vector<TokenId>& parents, TokenId value) {
  while (value != json::root && !document.is_member(value)) value = parents[value];
  return value == json::root ? "" : json::unescape(document.content(value - 1));
}

/// An added value tells more than one that made way for it.
const Difference& main_difference(const std::vector<Difference>& all) {
  const auto added = std::ranges::find(all, Difference::Kind::added, &Difference::kind);
  return added != all.end() ? *added : all.front();
}

Ticket ticket_for(const ConstantSearch::Step& step) {
  return {Ticket::Kind::constant, step.entry, step.place, (std::uint64_t{step.names} << 32) | step.value};
}

ConstantSearch::Step step_of(const Ticket& ticket) {
  return {ticket.entry, ticket.stage, static_cast<std::uint32_t>(ticket.number >> 32),
          static_cast<std::uint32_t>(ticket.number)};
}

}  // namespace

Learner::Learner(const Document& fixture, const Reply& usual, Options options, Random random)
    : options_(std::move(options)), seed_(random.next()), pool_(fixture, options_.allowed, random) {
  const std::vector<Feature> features = features_of(usual, "");
  seen_.insert(features.begin(), features.end());
  usual_ = result_of(usual, features);
  if (!usual.coverage) return;
  code_.add(*usual.coverage);
  try_constants(0, json::root, code_.credit(*usual.coverage).constants);
}

void Learner::try_constants(std::uint32_t entry, TokenId changed, std::span<const std::string> constants) {
  if (options_.words == nullptr || constants.empty()) return;
  const Document& document = pool_.document(entry);
  constants_.add(entry, document, changed, options_.allowed.places_in(document), constants);
}

/// Constants have every other turn, as long as some entry has not had its own.
std::optional<Ticket> Learner::next_constant() {
  const auto step = constants_.is_promising() && ++constant_turn_ % 2 == 0 ? constants_.next() : std::nullopt;
  return step ? std::optional(ticket_for(*step)) : std::nullopt;
}

/// Later they have one turn in four, since code may compare with a constant far from where it reads the member.
std::optional<Ticket> Learner::draw_constant() {
  if (code_.edges() == 0 || constants_.is_promising() || ++constant_turn_ % 4 != 0) return std::nullopt;
  Random random(~seed_, constant_turn_);
  const auto entry = static_cast<std::uint32_t>(random.below(pool_.size()));
  const auto step = constants_.draw(entry, pool_.document(entry), random);
  return step ? std::optional(ticket_for(*step)) : std::nullopt;
}

std::optional<Ticket> Learner::propose(std::uint32_t entry, Proposal proposal) {
  if (proposals_.size() == most_proposals || proposed_bytes_ > most_proposed_bytes) return std::nullopt;
  proposals_.push_back(std::move(proposal));
  return Ticket{.kind = Ticket::Kind::proposal, .entry = entry, .number = proposals_.size() - 1};
}

void Learner::queue(std::deque<Ticket>& waiting, std::uint32_t entry, Reason reason, json::Edits edits) {
  for (const json::Edit& edit : edits) proposed_bytes_ += std::get<json::Splice>(edit).text.size();
  if (const std::optional<Ticket> ticket = propose(entry, {reason, std::move(edits)})) waiting.push_back(*ticket);
}

bool Learner::start_from(std::string text) {
  const json::Span whole{0, static_cast<json::Offset>(pool_.document(0).source().size())};
  json::Edits edits{json::Splice{whole, std::move(text)}};
  if (!is_allowed(pool_.document(0), edits)) return false;
  queue(repairs_, 0, Reason::corpus, std::move(edits));
  return true;
}

void Learner::search_members(std::uint32_t entry, TokenId object, std::size_t most, MemberSearch::Result usual) {
  if (options_.words == nullptr || !options_.allowed.adds_members) return;
  const Document& document = pool_.document(entry);
  const std::vector<TokenId> parents = document.parents();
  std::vector<std::string> own;
  std::set<std::string> others;
  if (std::string name = name_of(document, parents, object); !name.empty()) own.push_back(std::move(name));
  for (TokenId id = json::root; id < document.size(); ++id) {
    if (!document.is_member(id)) continue;
    std::string name = json::unescape(document.content(id - 1));
    if (parents[id] == object) own.push_back(name);
    if (parents[id] != object) others.insert(std::move(name));
  }
  std::vector<std::string> names = safe_names(own, std::vector(others.begin(), others.end()), most);
  const json::Pointer pointer = json::parse_pointer(json::pointer_to(document, object));
  const auto is_spared = [&](const std::string& name) { return options_.allowed.spares(pointer, name); };
  std::erase_if(names, is_spared);
  std::vector<std::vector<std::string>> inner;
  for (const std::string& name : std::span(names).first(std::min(names.size(), names_with_inner_names))) {
    if (!inner_names_.contains(name) && inner_names_.size() == most_names_with_inner_names) break;
    const auto [known, is_new] = inner_names_.try_emplace(name);
    if (is_new) known->second = safe_names({&name, 1}, {}, inner_names_for_a_name);
    std::erase_if(inner.emplace_back(known->second), is_spared);
  }
  search_.add_object({entry, object}, std::move(names), std::move(inner), usual);
}

std::vector<std::string> Learner::safe_names(std::span<const std::string> own, std::span<const std::string> others,
                                             std::size_t most) const {
  std::vector<std::string> names = options_.words->names_near(own, others, most);
  std::erase_if(names, [](const std::string& name) { return mutate::may_point_somewhere(name, ""); });
  return names;
}

/// Only when a learned case is first asked for, since a short run would pay for it in vain.
void Learner::plan_words() {
  if (std::exchange(has_planned_words_, true) || options_.words == nullptr) return;
  const Document& fixture = pool_.document(0);
  const std::vector<TokenId> parents = fixture.parents();
  const mutate::Places places = mutate::first_of_each_shape(fixture, options_.allowed.places_in(fixture));
  std::size_t objects = 0;
  std::vector<std::pair<TokenId, std::vector<std::string>>> values;
  for (TokenId id = json::root; id < fixture.size(); ++id) {
    if (!places[id]) continue;
    if (fixture.kind(id) == json::Kind::object && objects++ < most_searched_objects)
      search_members(0, id, id == json::root ? names_for_the_root : names_for_an_object, usual_);
    const bool is_string = fixture.kind(id) == json::Kind::string;
    if ((!is_string && fixture.kind(id) != json::Kind::number) || values.size() == most_members_with_values) continue;
    const std::string name = name_of(fixture, parents, id);
    if (!mutate::may_point_somewhere(mutate::place_name(fixture, parents, id),
                                     is_string ? json::unescape(fixture.content(id)) : ""))
      values.emplace_back(id, options_.words->values_near(name, fixture.text(id), values_for_a_member));
  }
  for (std::size_t rank = 0; rank < values_for_a_member; ++rank) {
    for (const auto& [id, texts] : values) {
      if (rank < texts.size()) queue(values_, 0, Reason::word, {replacing(fixture, id, texts[rank])});
    }
  }
}

std::optional<Ticket> Learner::next_group() {
  const std::optional<MemberSearch::Group> group = search_.next();
  return group ? propose(search_.object_of(*group).entry, {Reason::members, *group}) : std::nullopt;
}

std::optional<Ticket> Learner::next_mutation() {
  const std::optional<Pool::Choice> choice = pool_.next();
  if (!choice) return std::nullopt;
  return Ticket{Ticket::Kind::mutation, choice->entry, choice->stage, choice->slot};
}

std::optional<Ticket> Learner::next_stack(bool always) {
  auto entry = static_cast<std::uint32_t>(++stacks_ % pool_.size());
  if (!pool_.merit(entry).any()) entry = 0;
  if (entry == 0 && !always) return std::nullopt;
  pool_.prepare_stacks(entry);
  return Ticket{.kind = Ticket::Kind::stack, .entry = entry, .number = stacks_};
}

bool Learner::is_promising() const {
  return !has_planned_words_ || !repairs_.empty() || !values_.empty() || search_.is_promising() ||
         pool_.is_promising() || constants_.is_promising();
}

std::optional<Ticket> Learner::next(bool always) {
  plan_words();
  if (const std::optional<Ticket> ticket = next_constant()) return ticket;
  const auto first_of = [](std::deque<Ticket>& waiting) {
    const Ticket ticket = waiting.front();
    waiting.pop_front();
    return ticket;
  };
  for (std::size_t tries = 0; tries < case_kind_turns.size(); ++tries) {
    const CaseKind turn = case_kind_turns[turn_++ % case_kind_turns.size()];
    std::optional<Ticket> ticket;
    if (turn == CaseKind::repair && !repairs_.empty()) ticket = first_of(repairs_);
    if (turn == CaseKind::value && !values_.empty()) ticket = first_of(values_);
    if (turn == CaseKind::pair && !paired_.empty()) ticket = first_of(paired_);
    if (turn == CaseKind::members && search_.is_promising()) ticket = next_group();
    if (turn == CaseKind::mutation && pool_.is_promising()) ticket = next_mutation();
    if (ticket) return ticket;
  }
  std::optional<Ticket> ticket = draw_constant();
  if (!ticket && ++turn_ % 4 == 0) ticket = next_mutation();
  if (!ticket) ticket = next_group();
  if (!ticket) ticket = next_mutation();
  return ticket ? ticket : next_stack(always);
}

std::optional<mutate::Mutation> Learner::mutation_of(const Ticket& ticket) const {
  if (ticket.kind != Ticket::Kind::mutation) return std::nullopt;
  mutate::Mutation mutation;
  pool_.make({ticket.entry, ticket.stage, ticket.number}, mutation);
  return mutation;
}

Rarity Learner::least_rarity_of(const Ticket& ticket) const {
  const Rarity inherited = pool_.merit(ticket.entry).has_guess ? Rarity::unusual : Rarity::everyday;
  if (const auto mutation = mutation_of(ticket))
    return std::max(inherited, mutate::rarity_of(pool_.document(ticket.entry), *mutation));
  return ticket.kind == Ticket::Kind::stack || is_guess(ticket) ? Rarity::unusual : inherited;
}

const Learner::Proposal* Learner::proposal_of(const std::optional<Ticket>& ticket) const {
  return ticket && ticket->kind == Ticket::Kind::proposal ? &proposals_[ticket->number] : nullptr;
}

const MemberSearch::Group* Learner::group_of(const std::optional<Ticket>& ticket) const {
  const Proposal* const proposal = proposal_of(ticket);
  return proposal != nullptr ? std::get_if<MemberSearch::Group>(&proposal->change) : nullptr;
}

bool Learner::is_guess(const Ticket& ticket) const {
  if (ticket.kind == Ticket::Kind::constant) return ConstantSearch::is_guess(step_of(ticket));
  return ticket.kind == Ticket::Kind::proposal && proposals_[ticket.number].reason >= Reason::members;
}

/// The parts of a group of members must show an edge again that the group has shown.
Watch Learner::watch_of(const std::optional<Ticket>& ticket) const {
  return group_of(ticket) != nullptr ? Watch::all : Watch::news;
}

bool Learner::render(const Ticket& ticket, std::string& out) const {
  const Document& document = pool_.document(ticket.entry);
  if (ticket.kind == Ticket::Kind::proposal) {
    const auto& change = proposals_[ticket.number].change;
    const auto* const group = std::get_if<MemberSearch::Group>(&change);
    out = json::render(document, group == nullptr ? std::get<json::Edits>(change)
                                                  : json::Edits{appending(document, search_.object_of(*group).token,
                                                                          search_.members_of(*group))})
              .bytes;
    return true;
  }
  if (ticket.kind == Ticket::Kind::constant) {
    const json::Edits edits = constants_.edits_of(step_of(ticket), document);
    out = json::render(document, edits).bytes;
    return is_allowed(document, edits);
  }
  std::array<mutate::Mutation, 3> room;
  std::size_t count = 1;
  if (ticket.kind == Ticket::Kind::stack) count = pool_.draw_stack(ticket.entry, Random(seed_, ticket.number), room);
  if (ticket.kind == Ticket::Kind::mutation) pool_.make({ticket.entry, ticket.stage, ticket.number}, room.front());
  mutate::render(document.source(), std::span(room).first(count), out);
  return count > 0;
}

std::optional<Lesson> Learner::lesson_in(const std::optional<Ticket>& ticket, std::string_view input,
                                         const Reply& reply) const {
  const bool is_proposal = proposal_of(ticket) != nullptr;
  const std::string_view from = pool_.document(ticket ? ticket->entry : 0).source();
  // All that is made from a document costs as much as it does, so one that a mutation has inflated is not kept.
  if (!is_proposal && input.size() > (2 * from.size()) + most_growth_beyond_double)
    return reply.coverage ? std::optional(Lesson{.coverage = reply.coverage}) : std::nullopt;
  // An added member may have a name that is elsewhere in the document too, whose echo is no effect of its own.
  const bool may_echo = group_of(ticket) != nullptr && reply.response == Response::accepted;
  std::vector<Feature> features = features_of(reply, changed_part(input, from), may_echo ? from : "");
  Lesson lesson{.result = result_of(reply, features), .coverage = reply.coverage};
  std::erase_if(features, [this](Feature feature) { return seen_.contains(feature); });
  lesson.is_new = !features.empty() && seen_.size() < most_features;
  if (!lesson.is_new && !is_proposal && !lesson.coverage) return std::nullopt;
  lesson.input = input;
  lesson.features = std::move(features);
  if (reply.response == Response::accepted) lesson.echoed = features_of(reply, "");
  if (reply.response == Response::refused) {
    lesson.message =
        formatted("{}\n{}", reply.errors.substr(0, most_message_bytes), reply.output.substr(0, most_message_bytes));
  }
  return lesson;
}

/// Whether the fixture has nothing at this place, and no value of this type has been there before.
bool Learner::is_unexplored_member(const Document& document, TokenId value) {
  if (json::resolve(pool_.document(0), json::parse_pointer(json::pointer_to(document, value)))) return false;
  const std::string shape = json::shape_of(document, document.parents(), value);
  return explored_members_.insert(formatted("{} {}", static_cast<int>(document.kind(value)), shape)).second;
}

void Learner::learn(const std::optional<Ticket>& ticket, Lesson lesson) {
  const Proposal* const proposal = proposal_of(ticket);
  if (lesson.coverage) code_.add(*lesson.coverage);
  if (const MemberSearch::Group* const group = group_of(ticket)) {
    lesson.result.has_new_code =
        lesson.coverage && code_.has_new_edge_for_group(*lesson.coverage, std::max(1U, group->end - group->begin));
    if (!search_.record(*group, lesson.result)) return;
  }
  // An earlier case of its generation may have had the same to teach.
  std::erase_if(lesson.features, [this](Feature feature) { return seen_.contains(feature); });
  Step step{.from = ticket ? ticket->entry : 0,
            .reason = proposal != nullptr ? std::optional(proposal->reason) : std::nullopt,
            .is_new = lesson.is_new && !lesson.features.empty(),
            .is_guess = ticket && is_guess(*ticket),
            .code = lesson.coverage ? code_.credit(*lesson.coverage) : CodeMap::News()};
  // A case that is not kept leaves its constants to the one that it was made from.
  if (lesson.input.empty()) try_constants(step.from, json::root, std::exchange(step.code, {}).constants);
  const bool teaches = step.code.has_edges || (!lesson.needs_new_code && (step.is_new || step.reason));
  if (!teaches || pool_.depth(step.from) == most_steps) return;
  std::optional<Document> document = json::try_parse(std::move(lesson.input)).document;
  if (document) admit(std::move(*document), step, lesson);
}

/// All but whether it has a new member.
Merit Learner::merit_of(const Step& step, const Lesson& lesson, Rarity rarity) const {
  const bool is_accepted = lesson.result.response == Response::accepted;
  const bool is_corpus = step.reason == Reason::corpus;
  // What crashes is not mutated, which would give the same crash again. A constant may lead past it.
  const bool has_new_code = step.code.has_edges && lesson.result.response != Response::crashed;
  return {.has_new_reply = is_accepted && (step.is_new || has_new_code || is_corpus),
          .has_new_shape = is_accepted && std::ranges::any_of(lesson.features, is_of_shape),
          .is_everyday = rarity == Rarity::everyday || is_corpus,
          .has_guess = step.is_guess || pool_.merit(step.from).has_guess,
          .has_new_code = has_new_code};
}

void Learner::admit(Document document, const Step& step, const Lesson& lesson) {
  const Document& parent = pool_.document(step.from);
  const std::vector<Difference> changes = differences(parent, document);
  Rarity rarity = Rarity::everyday;
  for (const Difference& change : changes) rarity = std::max(rarity, rarity_of(parent, document, change));
  if (changes.empty() || rarity == Rarity::extreme) return;
  // Only now, so that a later case may bring the same news in a document that is fit for the pool.
  seen_.insert(lesson.features.begin(), lesson.features.end());

  const TokenId changed = main_difference(changes).theirs;
  const bool is_accepted = lesson.result.response == Response::accepted;
  const bool is_found = step.reason == Reason::members || (step.reason == Reason::repair && is_accepted);
  Merit merit = merit_of(step, lesson, rarity);
  merit.has_new_member =
      (is_found || merit.has_new_code || (is_accepted && step.is_new)) && is_unexplored_member(document, changed);
  std::vector<json::Edits> repairs;
  // What was taken from the fixture needs no message to be put back.
  const bool is_mere_removal =
      step.from == 0 && changes.size() == 1 && changes.front().kind == Difference::Kind::removed;
  if (lesson.result.response == Response::refused && (step.is_new || is_found) && !is_mere_removal &&
      options_.words != nullptr) {
    repairs = repairs_for({&document, changed, lesson.message});
    std::erase_if(repairs, [&](const json::Edits& edits) { return !is_allowed(document, edits); });
  }
  if (is_accepted && (is_found || merit.has_new_member) && options_.words != nullptr && options_.allowed.adds_members) {
    for (json::Edits& edits : pairs_.add(document)) queue(paired_, 0, Reason::pairs, std::move(edits));
  }
  if (!merit.any() && repairs.empty() && step.code.constants.empty()) return;

  const bool is_new_object = merit.has_new_member && is_accepted && document.kind(changed) == json::Kind::object;
  const std::optional<std::uint32_t> entry = pool_.add(std::move(document), changed, pool_.depth(step.from) + 1, merit);
  if (!entry) return;
  if (merit.any()) seen_.insert(lesson.echoed.begin(), lesson.echoed.end());
  for (json::Edits& edits : repairs) queue(repairs_, *entry, Reason::repair, std::move(edits));
  try_constants(*entry, changed, step.code.constants);
  if (is_new_object) search_members(*entry, changed, names_for_a_new_object, lesson.result);
}

}  // namespace jostle::learn

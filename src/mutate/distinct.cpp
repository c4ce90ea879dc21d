#include "mutate/distinct.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "json/string.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/makers.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

using json::Kind;
using json::TokenId;
using json::Value;

/// A change that some slot may offer. Where the action takes no value or name, there is none here.
struct Change {
  Action action;
  TokenId token;
  std::optional<Value> value;
  std::string_view name;
};

bool is_constant(const Mutagen& mutagen) { return mutagen.make == make::constant; }

/// Whether a constant, or any slot before the given one, makes the change.
bool is_offered(const Space& space, const Change& change, Slot before = std::numeric_limits<Slot>::max()) {
  Mutation rival;
  for (const Block& block : space.blocks()) {
    if (block.mutagen->action != change.action) continue;
    const Slots slots = block.slots_at(change.token);
    const Slot end = is_constant(*block.mutagen) ? slots.end : std::min(slots.end, before);
    for (Slot slot = slots.begin; slot < end; ++slot) {
      if (!space.make(block, slot, rival) || rival.name != change.name) continue;
      if (!change.value || same_value(*change.value, rival.value())) return true;
    }
  }
  return false;
}

/// Whether a later element removes or repeats the same value with the same effect, or an append does.
bool is_offered_later(const Space& space, const Mutation& mutation) {
  const json::Document& document = space.document();
  if (document.is_member(mutation.token)) return false;
  const Value element{&document, mutation.token};
  const TokenId array = space.parents()[mutation.token];
  for (TokenId later = document[element.id].next; later < document[array].next; later = document[later].next) {
    if (!same_value(element, Value{&document, later})) return false;
    if (is_offered(space, {mutation.action(), later})) return true;
  }
  return mutation.action() == Action::duplicate && is_offered(space, {Action::append, array, element});
}

/// Follows the replacement of a container inwards, for as long as old and new differ in just one child.
class Descent {
 public:
  Descent(const Space& space, const json::Document& fresh) : space_(&space), old_(&space.document()), new_(&fresh) {}

  /// Whether a mutation of something in the token has the same effect as replacing it.
  bool finds_rival(TokenId token) {
    for (inner_ = Pair{token, json::root}; inner_;) {
      const Pair pair = *inner_;
      inner_.reset();
      if (pair.before != token && is_offered(*space_, {Action::replace, pair.before, fresh(pair.after)})) return true;
      const Kind kind = old_->kind(pair.before);
      if (kind != new_->kind(pair.after)) return false;
      if (kind == Kind::array && in_arrays(pair)) return true;
      if (kind == Kind::object && in_objects(pair)) return true;
    }
    return false;
  }

 private:
  struct Pair {
    TokenId before;
    TokenId after;
  };

  Value fresh(TokenId id) const { return {new_, id}; }
  bool same(TokenId before, TokenId after) const { return same_value(Value{old_, before}, fresh(after)); }

  bool in_arrays(Pair pair) {
    const std::vector<TokenId> before = old_->children(pair.before).to_vector();
    const std::vector<TokenId> after = new_->children(pair.after).to_vector();
    const std::size_t longer = std::max(before.size(), after.size());
    const std::size_t shorter = std::min(before.size(), after.size());
    if (longer > shorter + 1) return false;
    std::size_t at = 0;
    while (at < shorter && same(before[at], after[at])) ++at;
    for (std::size_t back = 1; back < longer - at; ++back) {
      if (!same(before[before.size() - back], after[after.size() - back])) return false;
    }
    const std::span<const TokenId> elements = before;
    if (before.size() > after.size()) return in_run(Action::remove, elements.first(at + 1), {old_, before[at]});
    if (before.size() < after.size()) {
      return in_run(Action::duplicate, elements.first(at), fresh(after[at])) ||
             (at == before.size() && is_offered(*space_, {Action::append, pair.before, fresh(after[at])}));
    }
    inner_ = Pair{before[at], after[at]};
    return false;
  }

  /// Whether the action is offered in the run of this value with which the elements end.
  bool in_run(Action action, std::span<const TokenId> elements, Value value) const {
    for (std::size_t at = elements.size(); at-- > 0 && same_value(Value{old_, elements[at]}, value);) {
      if (is_offered(*space_, {action, elements[at]})) return true;
    }
    return false;
  }

  bool in_objects(Pair pair) {
    const std::vector<TokenId> before = sorted_members(*old_, pair.before);
    const std::vector<TokenId> after = sorted_members(*new_, pair.after);
    std::vector<TokenId> lost;
    std::vector<TokenId> gained;
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
      int order = i == before.size() ? 1 : -1;
      if (i < before.size() && j < after.size()) order = compare_names(*old_, before[i], *new_, after[j]);
      const bool kept = order == 0 && same(before[i], after[j]);
      if (order <= 0 && !kept) lost.push_back(before[i]);
      if (order >= 0 && !kept) gained.push_back(after[j]);
      if (lost.size() > 1 || gained.size() > 1) return false;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return in_member(pair.before, lost, gained);
  }

  /// At most one member is lost and one gained; a changed member is both.
  bool in_member(TokenId object, std::span<const TokenId> lost, std::span<const TokenId> gained) {
    if (gained.empty()) return is_offered(*space_, {Action::remove, lost[0]});
    const std::string name = json::unescape(new_->content(gained[0] - 1));
    if (lost.empty()) return is_offered(*space_, {Action::add, object, fresh(gained[0]), name});
    if (compare_names(*old_, lost[0], *new_, gained[0]) != 0) {
      return same(lost[0], gained[0]) && is_offered(*space_, {Action::rename, lost[0], std::nullopt, name});
    }
    inner_ = Pair{lost[0], gained[0]};
    return false;
  }

  static int compare_names(const json::Document& left, TokenId ours, const json::Document& right, TokenId theirs) {
    return json::compare_strings(left.content(ours - 1), right.content(theirs - 1));
  }

  static std::vector<TokenId> sorted_members(const json::Document& document, TokenId object) {
    std::vector<TokenId> values = document.children(object).to_vector();
    json::sort_members(document, values);
    return values;
  }

  const Space* space_;
  const json::Document* old_;
  const json::Document* new_;
  std::optional<Pair> inner_;  ///< Where to go on. The two always differ.
};

/// A constant has no rival at its place. Inside it has one: emptying a container is removing its only child.
bool is_distinct_constant(const Space& space, const Mutation& mutation) {
  const json::Document& document = space.document();
  const json::Token& token = document[mutation.token];
  if (token.kind() != kind_of(mutation.text)) return true;
  if (same_value({&document, mutation.token}, mutation.text)) return false;
  if (!token.is_container()) return true;
  const TokenId first = *document.children(mutation.token).begin();
  return document[first].next != token.next || !is_offered(space, {Action::remove, first});
}

bool is_distinct_replacement(const Space& space, Slot slot, const Mutation& mutation) {
  const json::Document fresh = parse_mutant(mutation.text);
  return !same_value(Value{&space.document(), mutation.token}, Value{&fresh}) &&
         !is_offered(space, {Action::replace, mutation.token, Value{&fresh}}, slot) &&
         !Descent(space, fresh).finds_rival(mutation.token);
}

/// The other mutagens that add something come first, and no two of them add the same.
bool is_distinct_addition(const Space& space, Slot slot, const Mutation& mutation) {
  if (!is_inferring(*mutation.mutagen)) return true;
  const json::Document fresh = parse_mutant(mutation.value());
  return !is_offered(space, {mutation.action(), mutation.token, Value{&fresh}, mutation.name}, slot);
}

}  // namespace

bool is_distinct(const Space& space, Slot slot, const Mutation& mutation) {
  switch (mutation.action()) {
    case Action::replace:
      return is_constant(*mutation.mutagen) ? is_distinct_constant(space, mutation)
                                            : is_distinct_replacement(space, slot, mutation);
    case Action::remove:
    case Action::duplicate: return !is_offered_later(space, mutation);
    case Action::append:
    case Action::add: return is_distinct_addition(space, slot, mutation);
    case Action::rename: return !is_offered(space, {Action::rename, mutation.token, std::nullopt, mutation.name}, slot);
    default: return true;
  }
}

}  // namespace jostle::mutate

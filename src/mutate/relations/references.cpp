#include "mutate/relations/references.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/words.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::mutate {
namespace {

using json::Kind;
using json::TokenId;

/// Values that may be ids: those of a field, or else the names of an object.
struct IdCandidate {
  IdName name = IdName::other;
  std::uint32_t field = no_index;
  TokenId object = json::root;
  std::string_view list_name;
  std::vector<TokenId> ids;
};

bool may_hold_ids(const json::Document& document, const Outline::Field& field) {
  if (field.group == no_index || field.scalars != field.holders) return false;
  if (field.scalars.size() == 1) return id_name_of(field.name) == IdName::id;
  std::unordered_set<std::string_view> seen;
  return std::ranges::all_of(field.scalars, [&](TokenId id) { return seen.insert(document.text(id)).second; });
}

/// The likeliest first.
std::vector<IdCandidate> id_candidates(const json::Document& document, const Outline& outline) {
  std::vector<IdCandidate> candidates;
  for (std::uint32_t index = 0; index < outline.fields.size(); ++index) {
    const Outline::Field& field = outline.fields[index];
    if (!may_hold_ids(document, field)) continue;
    candidates.push_back({id_name_of(field.name), index, json::root, outline.groups[field.group].name, field.scalars});
  }
  for (TokenId id = json::root; id < outline.nodes.size(); ++id) {
    const Outline::Node& node = outline.nodes[id];
    if (!node.is_map && (node.group == no_index || outline.groups[node.group].first != id)) continue;
    std::vector<TokenId> names = first_children(document, id, outline.nodes.size() - id);
    for (TokenId& name : names) --name;
    candidates.push_back(
        {node.is_map ? IdName::label : IdName::other, no_index, id, outline.fields[node.field].name, std::move(names)});
  }
  std::ranges::stable_sort(candidates, [](const IdCandidate& left, const IdCandidate& right) {
    return std::tuple(left.name, right.ids.size()) < std::tuple(right.name, left.ids.size());
  });
  return candidates;
}

/// Unlike json::parse_pointer, it takes any text.
std::optional<TokenId> resolve_fragment(const json::Document& document, std::string_view fragment) {
  json::Pointer steps = split(fragment, "/");
  steps.erase(steps.begin());
  for (std::string& step : steps) step = json::unescaped_step(step);
  return json::resolve(document, steps);
}

void choose_roles(IdTable& table) {
  const auto& entries = table.entries;
  const auto add_role = [&](auto entry) {
    const auto index = static_cast<std::uint32_t>(entry - entries.begin());
    if (entry != entries.end() && std::ranges::count(table.roles, index) == 0) table.roles.push_back(index);
  };
  if (entries.empty()) return;
  add_role(std::ranges::max_element(entries, {}, &IdTable::Entry::children));
  add_role(entries.begin());
  add_role(entries.end() - 1);
  add_role(std::ranges::find(entries, 0U, &IdTable::Entry::uses));
  add_role(entries.begin() + 1);
}

class ReferenceFinder {
 public:
  ReferenceFinder(const json::Document& document, const Outline& outline)
      : document_(&document), outline_(&outline), candidates_(id_candidates(document, outline)) {}

  References find() {
    for (std::uint32_t rank = 0; rank < candidates_.size(); ++rank) index_candidate(rank);
    for (std::uint32_t field = 0; field < outline_->fields.size(); ++field) read_field(field);
    for (const auto& [field, rank] : ranks_) {
      if (candidates_[rank].name <= IdName::label) candidate_table(rank);
    }
    join_edges();
    for (const auto& [token, use] : found_.uses) note_referrer(use);
    std::ranges::for_each(found_.tables, choose_roles);
    return std::move(found_);
  }

 private:
  void index_candidate(std::uint32_t rank) {
    constexpr std::size_t most_for_an_id = 8;
    const IdCandidate& candidate = candidates_[rank];
    if (candidate.field != no_index) {
      ranks_.emplace(candidate.field, rank);
      best_of_group_.emplace(outline_->fields[candidate.field].group, rank);
    }
    for (const TokenId id : candidate.ids) {
      std::vector<std::uint32_t>& ranks = ranks_by_id_[document_->text(id)];
      if (ranks.size() < most_for_an_id) ranks.push_back(rank);
    }
  }

  std::uint32_t add_table(IdTable table) {
    found_.tables.push_back(std::move(table));
    return static_cast<std::uint32_t>(found_.tables.size() - 1);
  }

  std::uint32_t children_table(TokenId container, const std::string& pointer = {}) {
    const auto [found, is_new] = children_tables_.try_emplace({container, pointer});
    if (is_new) found->second = add_table(table_of_children(*document_, *outline_, container, pointer));
    return found->second;
  }

  std::uint32_t candidate_table(std::uint32_t rank) {
    const IdCandidate& candidate = candidates_[rank];
    if (candidate.field == no_index) return children_table(candidate.object);
    const auto [found, is_new] = found_.table_of_ids.try_emplace(candidate.field);
    if (is_new) found->second = add_table(table_of_field(*document_, *outline_, outline_->fields[candidate.field]));
    return found->second;
  }

  /// Small numbers are equal by chance, so the names must speak for a reference too.
  bool may_refer(const Outline::Field& field, const IdCandidate& candidate) const {
    const bool is_of_group = candidate.field != no_index && outline_->fields[candidate.field].group == field.group;
    if (is_of_group && id_name_of(field.name) <= IdName::label) return false;
    if (document_->kind(field.scalars[0]) == Kind::string) return true;
    if (candidate.name == IdName::other) return false;
    constexpr std::size_t digits_beyond_chance = 4;
    return names_a_relative(field.name) || names_an_end(field.name) || id_name_of(field.name) == IdName::qualified ||
           names_entry_of(field.name, candidate.list_name) || field.scalars != field.holders ||
           document_->text(field.scalars[0]).size() >= digits_beyond_chance;
  }

  /// The table that has at least half of the field's values. Of two lists of distinct values, the likelier has the ids.
  std::uint32_t table_by_values(std::uint32_t index) {
    const Outline::Field& field = outline_->fields[index];
    const std::uint32_t own_rank = ranks_.contains(index) ? ranks_.at(index) : no_index;
    std::map<std::uint32_t, std::size_t> hits;
    for (const TokenId value : field.scalars) {
      const auto found = ranks_by_id_.find(document_->text(value));
      if (found == ranks_by_id_.end()) continue;
      for (const std::uint32_t rank : found->second) ++hits[rank];
    }
    std::uint32_t best = no_index;
    std::pair<bool, std::size_t> best_score;
    for (const auto& [rank, count] : hits) {
      const IdCandidate& candidate = candidates_[rank];
      if (rank >= own_rank || count * 2 < field.scalars.size() || !may_refer(field, candidate)) continue;
      const std::pair score(names_entry_of(field.name, candidate.list_name) ||
                                (names_a_relative(field.name) && rank == best_of(field.group)),
                            count);
      if (score > best_score) std::tie(best, best_score) = std::pair(rank, score);
    }
    return best == no_index ? no_index : candidate_table(best);
  }

  std::uint32_t best_of(std::uint32_t group) const {
    const auto found = best_of_group_.find(group);
    return found == best_of_group_.end() ? no_index : found->second;
  }

  /// The array that the field's name speaks of, if its values are indexes of that.
  std::uint32_t table_by_indexes(const Outline::Field& field) {
    std::uint64_t largest = 0;
    for (const TokenId value : field.scalars)
      largest = std::max(largest, natural_number(document_->text(value)).value_or(no_index));
    if (largest >= no_index) return no_index;
    const bool is_relative = names_a_relative(field.name);
    const bool is_end = names_an_end(field.name);
    for (const TokenId array : outline_->arrays) {
      if (largest >= outline_->at(array).size || document_->kind(array + 1) == Kind::number) continue;
      const bool is_own = outline_->at(array + 1).group == field.group;
      if ((is_own ? is_relative : is_end) ||
          names_entry_of(field.name, outline_->fields[outline_->at(array).field].name))
        return children_table(array);
    }
    return no_index;
  }

  /// The table of the container that a string such as `#/a/b` points into.
  std::uint32_t table_by_pointer(TokenId value) {
    constexpr std::size_t most_containers = 64;
    if (!document_->text(value).starts_with("\"#/")) return no_index;
    std::string pointer = json::unescape(document_->content(value));
    pointer.erase(pointer.rfind('/'));
    if (const auto known = pointer_tables_.find(pointer); known != pointer_tables_.end()) return known->second;
    if (pointer_tables_.size() == most_containers) return no_index;
    const auto container = resolve_fragment(*document_, pointer);
    const bool has_children = container && outline_->at(*container).size > 0;
    return pointer_tables_[pointer] = has_children ? children_table(*container, pointer) : no_index;
  }

  std::uint32_t table_used_by(std::uint32_t index) {
    const Outline::Field& field = outline_->fields[index];
    if (field.scalars.empty()) {
      const bool is_known = best_of(field.group) != no_index && !field.blanks.empty() && names_a_relative(field.name);
      return is_known ? candidate_table(best_of(field.group)) : no_index;
    }
    const std::uint32_t table = table_by_values(index);
    // Each field's name is compared with those of many arrays.
    constexpr std::uint32_t most_index_fields = 1024;
    return table != no_index || index >= most_index_fields ? table : table_by_indexes(field);
  }

  void read_field(std::uint32_t index) {
    const Outline::Field& field = outline_->fields[index];
    const std::uint32_t table = table_used_by(index);
    for (const TokenId value : field.scalars) {
      const std::uint32_t pointed = table_by_pointer(value);
      add_use(value, pointed != no_index ? pointed : table);
      if (pointed == no_index || outline_->at(value).holder != value) continue;
      if (const IdUse& use = found_.uses.at(value); use.target != no_index)
        found_.pointers.emplace(found_.tables[pointed].entries[use.target].record, use);
    }
    for (const TokenId blank : field.blanks) add_use(blank, table);
  }

  void add_use(TokenId value, std::uint32_t index) {
    if (index == no_index) return;
    IdTable& table = found_.tables[index];
    const IdUse use{.table = index,
                    .field = outline_->at(value).field,
                    .target = table.entry_with_id(document_->text(value)),
                    .origin = table.entry_around(*outline_, value)};
    found_.uses.emplace(value, use);
    if (use.target != no_index) ++table.entries[use.target].uses;
    if (use.origin == no_index) return;
    if (use.target != no_index) ++table.entries[use.target].children;
    IdTable::Entry& origin = table.entries[use.origin];
    if (origin.parent == no_index) origin.parent = use.target;
    constexpr std::size_t most_fields = 4;
    if (origin.record != outline_->record_of(value) || table.fields.size() == most_fields) return;
    if (std::ranges::count(table.fields, use.field) == 0) table.fields.push_back(use.field);
    found_.table_of_group.emplace(outline_->fields[use.field].group, index);
  }

  /// Two uses of one table in a record or pair that is no entry of it are the ends of an edge.
  void join_edges() {
    std::map<std::pair<TokenId, std::uint32_t>, TokenId> first_ends;
    for (auto& [token, use] : found_.uses) {
      const TokenId edge = outline_->at(token).parent;
      if (use.origin != no_index || use.target == no_index || edge == json::root) continue;
      if (document_->kind(edge) == Kind::array && (outline_->at(edge).size != 2 || document_->is_member(edge)))
        continue;
      const auto [first, is_first] = first_ends.try_emplace({edge, use.table}, token);
      IdUse& other = found_.uses.at(first->second);
      if (is_first || other.other_end != json::root) continue;
      std::tie(use.origin, use.other_end) = std::pair(other.target, first->second);
      std::tie(other.origin, other.other_end) = std::pair(use.target, token);
      // The ends of a pair are in one field, and would make every edge go both ways.
      if (other.field == use.field) other.field = no_index;
    }
  }

  void note_referrer(const IdUse& use) {
    if (use.origin == no_index || use.target == no_index || use.origin == use.target) return;
    auto& referrers = found_.tables[use.table].referrers;
    referrers.try_emplace({use.field, use.target}, use.origin);
    if (use.other_end == json::root) referrers.try_emplace({no_index, use.target}, use.origin);
  }

  const json::Document* document_;
  const Outline* outline_;
  std::vector<IdCandidate> candidates_;                   ///< An index of this is a rank.
  std::map<std::uint32_t, std::uint32_t> ranks_;          ///< By field.
  std::map<std::uint32_t, std::uint32_t> best_of_group_;  ///< A rank for each group.
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> ranks_by_id_;
  std::map<std::pair<TokenId, std::string>, std::uint32_t> children_tables_;
  std::map<std::string, std::uint32_t> pointer_tables_;
  References found_;
};

}  // namespace

References references_of(const json::Document& document, const Outline& outline) {
  return ReferenceFinder(document, outline).find();
}

}  // namespace jostle::mutate

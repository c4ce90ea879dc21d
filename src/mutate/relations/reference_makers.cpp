// Mutagens that change what refers to what, and values that are compared with each other.
#include <algorithm>

#include "json/string.hpp"
#include "mutate/makers.hpp"
#include "mutate/relations/relations.hpp"

namespace jostle::mutate::make {
namespace {

using json::Kind;
using json::TokenId;

/// The use at the site, if it is of this sort: an empty list, or else a single value.
const IdUse* use_at(const Site& site, bool is_list = false) {
  if ((site.document->kind(site.token) == Kind::array) != is_list) return nullptr;
  return value_under(site.relations->references.uses, site.token);
}

const IdTable& table_of_use(const Site& site, const IdUse& use) { return site.relations->references.tables[use.table]; }

bool refer_to(const IdTable& table, std::uint32_t entry, Mutation& out) {
  if (entry != no_index) out.text = table.entries[entry].id;
  return entry != no_index;
}

/// What the origin must refer to for a cycle. The choice is the most entries that the cycle may have.
std::uint32_t closing_entry(const Site& site, const IdTable& table, std::uint32_t origin, std::uint32_t field) {
  const std::uint32_t steps = site.choice_as_number() - 1;
  return steps == 0 || origin == no_index ? origin : table.referrer_of(origin, field, steps);
}

/// What a pointer leads to may be a pointer itself, whatever else it holds.
bool point_back(const Site& site, Mutation& out) {
  const IdUse* const use = value_under(site.relations->references.pointers, site.token);
  if (use == nullptr) return false;
  const IdTable& table = table_of_use(site, *use);
  const std::uint32_t entry = closing_entry(site, table, use->target, use->field);
  return entry != no_index &&
         add_value(site, json::unescape(site.relations->outline.fields[use->field].name), table.entries[entry].id, out);
}

/// Adds the length of an array, or of those among an object's members.
void add_lengths(const Site& site, TokenId container, std::vector<std::uint32_t>& lengths) {
  constexpr std::size_t most_members = 32;
  const bool is_array = site.document->kind(container) == Kind::array;
  for (const TokenId id : is_array ? std::vector{container} : first_children(*site.document, container, most_members)) {
    const std::uint32_t length = site.relations->outline.at(id).size;
    if (site.document->kind(id) == Kind::array && length > 0 && std::ranges::count(lengths, length) == 0)
      lengths.push_back(length);
  }
}

/// The lengths of arrays around and beside the site, the nearest first, and then of any others.
std::vector<std::uint32_t> lengths_near(const Site& site, std::size_t wanted) {
  constexpr int most_levels = 4;
  std::vector<std::uint32_t> lengths;
  TokenId around = site.relations->outline.record_of(site.token);
  for (int level = 0; level < most_levels && lengths.size() < wanted; ++level, around = site.parents[around])
    add_lengths(site, around, lengths);
  const std::vector<TokenId>& arrays = site.relations->outline.arrays;
  if (lengths.empty() && !arrays.empty()) add_lengths(site, arrays.front(), lengths);
  return lengths;
}

}  // namespace

bool other_id(const Site& site, Mutation& out) {
  const IdUse* const use = use_at(site);
  if (use == nullptr) return false;
  const IdTable& table = table_of_use(site, *use);
  const std::size_t role = site.choice_as_number();
  return role < table.roles.size() && table.roles[role] != use->origin && refer_to(table, table.roles[role], out);
}

bool close_cycle(const Site& site, Mutation& out) {
  const IdUse* const use = use_at(site);
  if (use == nullptr) return false;
  const IdTable& table = table_of_use(site, *use);
  return refer_to(table, closing_entry(site, table, use->origin, use->field), out);
}

bool close_cycle_in_list(const Site& site, Mutation& out) {
  const IdUse* const use = use_at(site, true);
  if (use == nullptr) return false;
  const IdTable& table = table_of_use(site, *use);
  const std::uint32_t entry = closing_entry(site, table, use->origin, use->field);
  return entry != no_index && append_value(site, table.entries[entry].id, out);
}

bool close_cycle_by_member(const Site& site, Mutation& out) {
  if (point_back(site, out)) return true;
  const Outline& outline = site.relations->outline;
  const std::uint32_t group = outline.at(site.token).group;
  const std::uint32_t* const index = value_under(site.relations->references.table_of_group, group);
  if (index == nullptr) return false;
  const IdTable& table = site.relations->references.tables[*index];
  const std::uint32_t origin = table.entry_around(outline, site.token);
  if (origin == no_index || table.entries[origin].record != site.token) return false;
  return std::ranges::any_of(table.fields, [&](std::uint32_t field) {
    const Outline::Field& model = outline.fields[field];
    const std::uint32_t entry = closing_entry(site, table, origin, field);
    if (model.group != group || entry == no_index) return false;
    const std::string& id = table.entries[entry].id;
    const bool is_list = site.document->kind(model.holders.front()) == Kind::array;
    return add_value(site, json::unescape(model.name), is_list ? '[' + id + ']' : id, out);
  });
}

bool reverse_edge(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  if (document.children(site.token).empty()) return false;
  const TokenId edge = site.token + 1;
  const auto& uses = site.relations->references.uses;
  const auto first = uses.upper_bound(edge);
  if (first == uses.end() || site.parents[first->first] != edge || first->second.other_end == json::root) return false;
  const json::Span from = document.span(first->first);
  const json::Span to = document.span(first->second.other_end);
  if (document.text(from) == document.text(to)) return false;
  std::string reversed(document.text(edge));
  reversed.replace(to.begin - document[edge].begin, to.size(), document.text(from));
  reversed.replace(from.begin - document[edge].begin, from.size(), document.text(to));
  return append_value(site, reversed, out);
}

bool parent_id(const Site& site, Mutation& out) {
  const IdUse* const use = use_at(site);
  if (use == nullptr || use->origin == no_index) return false;
  const IdTable& table = table_of_use(site, *use);
  return refer_to(table, table.entries[use->origin].parent, out);
}

bool missing_id(const Site& site, Mutation& out) {
  const IdUse* const use = use_at(site);
  if (use != nullptr) out.text = table_of_use(site, *use).missing;
  return use != nullptr;
}

bool same_id(const Site& site, Mutation& out) {
  const References& references = site.relations->references;
  const std::uint32_t* const index = value_under(references.table_of_ids, site.relations->outline.at(site.token).field);
  if (index == nullptr) return false;
  const auto& entries = references.tables[*index].entries;
  out.text = entries.front().record == site.parent() ? entries.back().id : entries.front().id;
  return true;
}

bool array_length(const Site& site, Mutation& out) {
  constexpr std::uint64_t small = 16;
  const auto value = natural_number(site.text());
  // The numbers of a list are mostly measures, and a reference has mutagens of its own.
  if (!value || !site.document->is_member(site.token) || use_at(site) != nullptr) return false;
  const std::uint32_t field = site.relations->outline.at(site.token).field;
  if (field == no_index || site.relations->references.table_of_ids.contains(field)) return false;
  const auto nth = static_cast<std::size_t>(site.choice[0] - '0');
  const std::vector<std::uint32_t> lengths = lengths_near(site, nth + 1);
  if (nth >= lengths.size() || *value > std::max<std::uint64_t>(small, lengths[nth])) return false;
  out.text = std::to_string(lengths[nth] + (site.choice.ends_with('+') ? 1 : 0) - (site.choice.ends_with('-') ? 1 : 0));
  return true;
}

bool same_as_partner(const Site& site, Mutation& out) {
  const Partners* const partners = value_under(site.relations->partners, site.token);
  if (partners == nullptr) return false;
  const TokenId neighbour = site.choice == "previous" ? partners->previous : partners->next;
  const TokenId partner = site.choice == "counterpart" ? partners->counterpart : neighbour;
  if (partner != json::root) out.text = site.document->text(partner);
  return partner != json::root;
}

}  // namespace jostle::mutate::make

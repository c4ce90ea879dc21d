#include "mutate/relations/id_table.hpp"

#include <algorithm>

#include "base/quantity.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::mutate {
namespace {

using json::Kind;
using json::TokenId;

void add_entry(IdTable& table, const Outline& outline, TokenId record, std::string id) {
  const std::uint32_t parent = table.entry_around(outline, outline.at(record).parent);
  table.by_id.emplace(id, static_cast<std::uint32_t>(table.entries.size()));
  table.entries.push_back({.record = record, .id = std::move(id), .parent = parent});
}

/// Not made from a real id, which may be a host or a file that has real neighbours.
std::string missing_name(const IdTable& table, std::string name) {
  name += "no_such_id";
  while (table.by_id.contains(json::quote(name))) name += '_';
  return json::quote(name);
}

}  // namespace

std::uint32_t IdTable::entry_with_id(std::string_view id) const {
  const auto found = by_id.find(id);
  return found == by_id.end() ? no_index : found->second;
}

std::uint32_t IdTable::entry_around(const Outline& outline, TokenId value) const {
  constexpr int most_levels = 16;
  for (int level = 0; level < most_levels; ++level, value = outline.at(value).parent) {
    const auto found = std::ranges::lower_bound(entries, value, {}, &Entry::record);
    if (found != entries.end() && found->record == value) return static_cast<std::uint32_t>(found - entries.begin());
    if (value == json::root) break;
  }
  return no_index;
}

std::uint32_t IdTable::referrer_of(std::uint32_t entry, std::uint32_t field, std::uint32_t steps) const {
  if (!referrers.contains({field, entry})) field = no_index;
  std::uint32_t reached = entry;
  for (; steps > 0; --steps) {
    const auto found = referrers.find({field, reached});
    if (found == referrers.end() || found->second == entry) break;
    reached = found->second;
  }
  return reached == entry ? no_index : reached;
}

IdTable table_of_field(const json::Document& document, const Outline& outline, const Outline::Field& field) {
  // A record's id may come after those of the records in it.
  std::vector<TokenId> ids = field.scalars;
  std::ranges::sort(ids, {}, [&](TokenId id) { return outline.record_of(id); });
  IdTable table;
  std::uint64_t largest = 0;
  for (const TokenId id : ids) {
    add_entry(table, outline, outline.record_of(id), std::string(document.text(id)));
    largest = std::max(largest, natural_number(document.text(id)).value_or(0));
  }
  table.missing = document.kind(ids[0]) == Kind::number ? std::to_string(largest + 1) : missing_name(table, {});
  return table;
}

IdTable table_of_children(const json::Document& document, const Outline& outline, TokenId container,
                          const std::string& pointer) {
  const bool is_array = document.kind(container) == Kind::array;
  const auto id_of_step = [&](const std::string& step) {
    std::string path = pointer;
    json::append_step(path, step);
    return pointer.empty() ? step : json::quote(path);
  };
  IdTable table;
  for (const TokenId child : document.children(container)) {
    if (child >= outline.nodes.size()) break;
    if (is_array) {
      add_entry(table, outline, child, id_of_step(std::to_string(table.entries.size())));
    } else if (pointer.empty()) {
      add_entry(table, outline, child, std::string(document.text(child - 1)));
    } else {
      add_entry(table, outline, child, id_of_step(json::unescape(document.content(child - 1))));
    }
  }
  table.missing = is_array ? id_of_step(std::to_string(outline.at(container).size))
                           : missing_name(table, pointer.empty() ? "" : pointer + '/');
  return table;
}

std::optional<std::uint64_t> natural_number(std::string_view text) {
  constexpr std::size_t most_digits = 15;
  return text.size() <= most_digits ? whole_number(text) : std::nullopt;
}

}  // namespace jostle::mutate

#include "learn/refusals/repairs.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/words.hpp"
#include "learn/refusals/changes.hpp"
#include "learn/refusals/complaints.hpp"
#include "learn/refusals/values.hpp"

namespace jostle::learn {
namespace refusals {
namespace {

constexpr std::size_t most_message_bytes = 8 << 10;
constexpr std::size_t most_complaints = 64;
constexpr std::size_t most_repairs = 64;
/// Guesses stop at this many cases. What the program has named itself does not.
constexpr std::size_t usual_repairs = 12;
constexpr std::size_t most_guesses = 4;

/// The ways to meet one complaint, the likeliest first.
using Options = std::vector<Changes>;

void append_options(Options& options, const Options& more, std::size_t count = most_repairs) {
  for (std::size_t at = 0; at < std::min(count, more.size()); ++at) options.push_back(more[at]);
}

/// The first option of every part together, and then each other option in place of its part's first.
Options combinations(std::vector<Options> parts) {
  std::erase(parts, Options());
  Options result;
  const auto add = [&](std::size_t varied, std::size_t option) {
    Changes changes = parts[varied][option];
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (part != varied) changes.insert(changes.end(), parts[part][0].begin(), parts[part][0].end());
    }
    result.push_back(std::move(changes));
  };
  if (!parts.empty()) add(0, 0);
  for (std::size_t option = 1; option < most_repairs; ++option) {
    for (std::size_t part = 0; part < parts.size() && result.size() < most_repairs; ++part) {
      if (option < parts[part].size()) add(part, option);
    }
  }
  return result;
}

/// For a member whose type is not told. The next refusal often tells it.
std::vector<std::string> values_by_name(std::string_view name, const Surroundings& around) {
  std::vector<std::string> values;
  const std::optional<json::TokenId> other = around.member_named(name);
  const bool is_known = other && other != around.changed() && !around.holds_change(*other);
  if (is_known) values.emplace_back(around.document().text(*other));
  for (const std::string& guess : guesses_for(name)) add_once(values, guess);
  values.resize(is_known ? 2 : most_guesses);
  return values;
}

Options additions(json::TokenId object, const std::string& name, const Demand& demand, const Surroundings& around) {
  if (!is_safe(name) || is_number(name) || around.document().member(object, name)) return {};
  std::vector<std::string> values = values_for(demand, around.document(), std::nullopt);
  if (values.empty()) values = values_by_name(name, around);
  Options options;
  for (const std::string& value : values) options.push_back({{Change::Kind::add, object, value, name}});
  return options;
}

Options replacements(json::TokenId token, const std::vector<std::string>& values) {
  Options options;
  for (const std::string& value : values) options.push_back({{Change::Kind::replace, token, value}});
  return options;
}

/// The objects that may lack these members, the likeliest first.
std::vector<json::TokenId> owners_of(const std::vector<std::string>& names, const Place& place,
                                     const Surroundings& around) {
  if (place.owner) return {*place.owner};
  std::vector<json::TokenId> owners;
  if (place.value && !same_name(around.name_of(*place.value), names[0])) {
    const json::TokenId near = around.is_object(*place.value) ? *place.value : around.parent(*place.value);
    if (around.is_object(near) && place.told >= Place::Told::position) return {near};
    if (around.is_object(near)) owners.push_back(near);
  }
  for (const json::TokenId object : around.objects()) {
    if (std::ranges::find(owners, object) == owners.end()) owners.push_back(object);
  }
  return owners;
}

Options for_missing(const Complaint& complaint, const Surroundings& around) {
  const auto& [place, demand] = complaint;
  const std::vector<std::string> names = demand.missing.empty() ? std::vector{place.name} : demand.missing;
  const json::TokenId changed = around.changed();
  const auto is_changed = [&](const std::string& name) { return name == around.name_of(changed); };
  if (!around.is_object(changed) && !place.owner && std::ranges::all_of(names, is_changed)) {
    // It is there, but blank or of another type.
    return replacements(changed, values_for(demand, around.document(), changed));
  }
  Options options;
  for (const json::TokenId owner : owners_of(names, place, around)) {
    std::vector<Options> parts;
    parts.reserve(names.size());
    for (const std::string& name : names) parts.push_back(additions(owner, name, demand, around));
    const Options found = combinations(std::move(parts));
    const bool is_second = !options.empty();
    append_options(options, found, is_second ? 1 : std::max(usual_repairs, demand.choices.size()));
    if (is_second || found.empty()) break;
  }
  return options;
}

std::vector<json::TokenId> unknown_members(const Complaint& complaint, const Surroundings& around) {
  const std::optional<json::TokenId> value = complaint.place.value;
  std::vector<json::TokenId> members;
  for (const std::string& name : complaint.demand.unknown) {
    std::optional<json::TokenId> member = value && around.name_of(*value) == name ? value : std::nullopt;
    if (!member && value) member = around.child(*value, name);
    if (!member) member = around.member_named(name);
    if (member) members.push_back(*member);
  }
  if (members.empty()) {
    const bool is_told = value && complaint.place.told == Place::Told::path && !around.holds_change(*value);
    members.push_back(is_told ? *value : around.changed());
  }
  std::erase_if(members, [&](json::TokenId member) { return !around.document().is_member(member); });
  return members;
}

/// Removes the unknown members, and puts each known one that is absent in their place.
Options for_unknown(const Complaint& complaint, const Surroundings& around) {
  const std::vector<json::TokenId> members = unknown_members(complaint, around);
  if (members.empty()) return {};
  Changes removals;
  for (const json::TokenId member : members) removals.push_back({Change::Kind::remove, member});
  const json::TokenId object = around.parent(members[0]);
  std::vector<Options> known;
  for (const Term& name : complaint.demand.choices) {
    Options values = additions(object, name.text, {}, around);
    if (values.empty()) continue;
    if (complaint.demand.is_suggestion) values[0][0].value = around.document().text(members[0]);
    known.push_back(std::move(values));
  }
  Options options;
  for (std::size_t guess = 0; guess < 2 && (guess == 0 || 2 * known.size() <= usual_repairs); ++guess) {
    for (const Options& values : known) {
      options.push_back(removals);
      options.back().push_back(values[guess][0]);
    }
  }
  options.push_back(removals);
  return options;
}

Options for_value(const Complaint& complaint, const Surroundings& around) {
  const Place& place = complaint.place;
  Demand demand = complaint.demand;
  const json::Document& document = around.document();
  json::TokenId token = place.value.value_or(around.changed());
  // A container is often named for what is wrong inside it: "tags must be strings".
  const bool is_exact = place.told == Place::Told::path || std::ranges::any_of(demand.bounds, &Bound::is_length);
  if (around.holds_change(token) && (!demand.choices.empty() || !is_exact)) {
    for (WantedType& wanted : demand.types) wanted = {wanted.element != nullptr ? wanted.element : wanted.type};
    token = around.changed();
  }
  Options here = replacements(token, values_for(demand, document, token));
  if (place.value || place.name.empty() || values_for(demand, document, std::nullopt).empty()) return here;

  // The name is of a member that is absent, or only the program's word for the changed value.
  const std::vector<json::TokenId> owners = owners_of({place.name}, place, around);
  Options absent = owners.empty() ? Options() : additions(owners[0], place.name, demand, around);
  if (absent.empty() || (!document.is_member(token) && !around.is_object(token))) std::swap(here, absent);
  append_options(absent, here, around.is_object(token) || place.owner ? 0 : 1);
  return absent;
}

/// A list with most of the names beside the changed member, but not its own, is of members, whatever the wording.
bool lists_members(const Demand& demand, const Surroundings& around) {
  const json::TokenId changed = around.changed();
  const auto is_listed = [&](json::TokenId member) {
    return std::ranges::find(demand.choices, around.name_of(member), &Term::text) != demand.choices.end();
  };
  if (demand.choices.empty() || !around.document().is_member(changed) || is_listed(changed)) return false;
  const std::vector<json::TokenId> members = around.document().children(around.parent(changed)).to_vector();
  const auto listed = std::ranges::count_if(members, is_listed);
  return listed > 0 && 2 * listed + 1 >= std::ssize(members);
}

Options options_for(const Complaint& complaint, const Surroundings& around) {
  const Demand& demand = complaint.demand;
  if (demand.has_unknown) return for_unknown(complaint, around);
  Options options = demand.has_missing ? for_missing(complaint, around) : Options();
  if (!options.empty() || !demand.missing.empty()) return options;
  if (lists_members(demand, around)) options = for_unknown({.demand = demand}, around);
  append_options(options, for_value(complaint, around));
  return options;
}

std::vector<json::Edits> repairs_in(std::string_view message, const Surroundings& around) {
  std::vector<Options> parts;
  for (const Complaint& complaint : complaints_in(message.substr(0, most_message_bytes), around)) {
    Options options = options_for(complaint, around);
    // A message may come twice, as in a log and a reply.
    if (std::ranges::find(parts, options) == parts.end()) parts.push_back(std::move(options));
    if (parts.size() == most_complaints) break;
  }
  const Changes undoing{{Change::Kind::remove, around.changed()}};
  std::vector<json::Edits> repairs;
  for (const Changes& changes : combinations(std::move(parts))) {
    if (changes != undoing) repairs.push_back(edits_for(changes, around));
  }
  return repairs;
}

}  // namespace
}  // namespace refusals

std::vector<json::Edits> repairs_for(const Refusal& refusal) {
  return refusals::repairs_in(refusal.message, refusals::Surroundings(*refusal.document, refusal.changed));
}

}  // namespace jostle::learn

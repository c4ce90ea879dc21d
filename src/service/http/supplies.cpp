#include "service/http/supplies.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "service/http/offers.hpp"
#include "service/http/parameters.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

using SupplyKind = Supply::Kind;

constexpr std::size_t most_producers_of_a_noun = 4;
constexpr std::size_t most_guesses = 8;

void add_supply(std::vector<Supply>& supplies, Supply supply) {
  if (std::ranges::none_of(supplies, [&](const Supply& known) { return known.is_same(supply); }))
    supplies.push_back(std::move(supply));
}

/// `POST /rentals/{id}/maintenance` may make something too, and a PUT does if it is sent a new name.
bool may_make(const Catalogue& catalogue, std::size_t operation) {
  const std::string& method = catalogue[operation].method;
  return method == "POST" || (method == "PUT" && catalogue.shapes[operation].ends_in_parameter());
}

bool names_a_role(std::string_view name) {
  return has_any_word(
      words_in_name(name),
      {"agent",   "approver",  "assignee",   "attendee",  "author",    "borrower",  "buyer",  "by",
       "creator", "holder",    "instructor", "manager",   "organiser", "organizer", "owner",  "payee",
       "payer",   "recipient", "reporter",   "requester", "reviewer",  "seller",    "sender", "supervisor"});
}

bool is_listing(const PathShape& shape) { return shape.effect == Effect::reads && !shape.ends_in_parameter(); }

}  // namespace

/// Those that make come before those that list, and short paths before long ones.
std::vector<std::size_t> Supplies::producers_of(std::size_t operation, const std::string& noun) const {
  std::vector<std::size_t> producers;
  for (std::size_t other = 0; other < catalogue_->size() && !noun.empty(); ++other) {
    const PathShape& shape = catalogue_->shapes[other];
    const bool fits =
        shape.noun.size() > 1 && (noun.ends_with(shape.noun) || (noun.size() > 2 && shape.noun.ends_with(noun)));
    if (other != operation && fits && (may_make(*catalogue_, other) || is_listing(shape))) producers.push_back(other);
  }
  std::ranges::stable_sort(producers, {}, [&](std::size_t other) {
    const PathShape& shape = catalogue_->shapes[other];
    return std::tuple(shape.noun != noun, shape.effect == Effect::reads, shape.effect == Effect::changes,
                      shape.segments.size());
  });
  producers.resize(std::min(producers.size(), most_producers_of_a_noun));
  return producers;
}

void Supplies::add_offers(std::vector<Supply>& supplies, const std::vector<std::size_t>& producers,
                          const std::string& name) const {
  for (const std::size_t producer : producers) {
    const std::optional<Recipe>& recipe = catalogue_->recipes[producer];
    if (!recipe) continue;
    if ((*catalogue_)[producer].method != "PUT") {
      for (Supply& offer : offers_of(*catalogue_, producer, name)) add_supply(supplies, std::move(offer));
    } else if (recipe->path.back().kind == SupplyKind::fresh) {
      add_supply(supplies, {SupplyKind::produced, producer, target::Fill::From::fill,
                            std::to_string(recipe->path_fills.back()), recipe->path.back().value, true});
    }
  }
}

void Supplies::add_links(std::vector<Supply>& supplies, std::size_t operation, const std::string& place,
                         bool stated) const {
  const auto links = links_.find({operation, place});
  if (links == links_.end()) return;
  for (const KnownLink& link : links->second) {
    if (link.is_stated != stated || !catalogue_->recipes[link.producer]) continue;
    if (std::optional<Supply> offer = offer_at(*catalogue_, link.producer, link.from, link.pointer))
      add_supply(supplies, std::move(*offer));
  }
}

/// As for `owner_id`, which names no path.
void Supplies::add_guesses(std::vector<Supply>& supplies, std::size_t operation, const std::string& name) const {
  const bool is_person = names_a_role(name);
  const bool is_id = is_named_like_id(name) || is_person;
  std::vector<std::size_t> makers;
  for (std::size_t other = 0; other < catalogue_->size(); ++other) {
    if (other != operation && catalogue_->recipes[other] && catalogue_->shapes[other].effect == Effect::creates)
      makers.push_back(other);
  }
  std::ranges::stable_partition(makers, [&](std::size_t other) {
    return is_person && among(catalogue_->shapes[other].noun, "account agent customer employ member person staff user");
  });
  const std::string stems = stems_in_name(name);
  const std::size_t most = supplies.size() + most_guesses;
  for (const std::size_t maker : makers) {
    // Any other name has to be that of a member which is unique there, as `sku` is.
    const std::vector<target::Fill>& unique = catalogue_->recipe(maker).unique;
    const auto named = std::ranges::find_if(
        unique, [&](const target::Fill& fill) { return stems.ends_with(stems_in_name(fill.member)); });
    if (supplies.size() == most || (!is_id && named == unique.end())) continue;
    const std::vector<Supply> offers = offers_of(*catalogue_, maker, named == unique.end() ? "id" : named->member);
    if (!offers.empty() && offers.front().is_own) add_supply(supplies, offers.front());
  }
}

/// A number that is ours for one kind of thing is somebody else's for another, so none is tried on a guess. The first
/// `certain` supplies are known to be of the right kind.
void Supplies::keep_own(std::vector<Supply>& supplies, std::size_t certain,
                        const std::vector<std::string>& nouns) const {
  std::vector<Supply> own;
  for (std::size_t index = 0; index < supplies.size(); ++index) {
    const Supply& supply = supplies[index];
    if (!supply.is_own) continue;
    const bool is_right_kind =
        index < certain || std::ranges::count(nouns, catalogue_->shapes[supply.producer].noun) > 0;
    const bool is_location = supply.from == target::Fill::From::location;
    const bool is_number = consists_of(target::text_of_scalar(supply.value), "0123456789");
    if (is_location ? is_right_kind : !is_number || (is_right_kind && own.empty())) own.push_back(supply);
  }
  supplies = std::move(own);
}

/// Those that may make something on the way to the operation's path, the nearest first.
std::vector<std::size_t> Supplies::makers_on_path(std::size_t operation) const {
  const PathShape& shape = catalogue_->shapes[operation];
  std::vector<std::size_t> makers;
  for (std::size_t other = 0; other < catalogue_->size(); ++other) {
    const PathShape& above = catalogue_->shapes[other];
    if (other == operation || !may_make(*catalogue_, other) || !shape.starts_with(above)) continue;
    if ((*catalogue_)[other].method == "PUT" || std::ranges::count(shape.depths, above.segments.size()) > 0)
      makers.push_back(other);
  }
  std::ranges::stable_sort(makers, std::greater(), [&](std::size_t other) {
    return catalogue_->shapes[other].segments.size() + ((*catalogue_)[other].method == "POST" ? 2 : 0);
  });
  return makers;
}

/// What is made under a parent must be looked for under that same one.
void Supplies::add_from_path_above(std::vector<Supply>& supplies, std::size_t operation, std::size_t position) const {
  const PathShape& shape = catalogue_->shapes[operation];
  const std::string& name = (*catalogue_)[operation].parameters[shape.parameters[position]].name;
  for (const std::size_t maker : makers_on_path(operation)) {
    const std::optional<Recipe>& recipe = catalogue_->recipes[maker];
    if (!recipe) continue;
    if (position >= recipe->path.size()) {
      if (catalogue_->shapes[maker].segments.size() == shape.depths[position]) add_offers(supplies, {maker}, name);
    } else if (const Supply& theirs = recipe->path[position]; theirs.kind == SupplyKind::fresh) {
      add_supply(supplies, {SupplyKind::produced, maker, target::Fill::From::fill,
                            std::to_string(recipe->path_fills[position]), theirs.value, true});
    } else {
      add_supply(supplies, theirs);
    }
  }
}

/// Whether an operation that has worked makes something further down the path, and so has this parameter too.
bool Supplies::is_made_under(std::size_t operation, std::size_t position) const {
  return std::ranges::any_of(makers_on_path(operation), [&](std::size_t maker) {
    return catalogue_->recipes[maker] && position < catalogue_->recipe(maker).path.size();
  });
}

std::vector<Supply> Supplies::for_path(std::size_t operation, std::size_t position) const {
  const PathShape& shape = catalogue_->shapes[operation];
  const api_description::Parameter& parameter = (*catalogue_)[operation].parameters[shape.parameters[position]];
  const bool is_last = position + 1 == shape.parameters.size();
  std::vector<Supply> supplies;
  if (is_last) add_links(supplies, operation, parameter.name, true);
  add_from_path_above(supplies, operation, position);
  // This may be somebody else's parent, which is safe since the last parameter will name something of ours.
  if (!is_last && !supplies.empty() && is_made_under(operation, position)) return {supplies.front()};
  add_links(supplies, operation, parameter.name, true);
  const std::size_t certain = supplies.size();
  if (!takes_listed_values(parameter)) {
    add_offers(supplies, producers_of(operation, shape.noun_before(shape.depths[position])), parameter.name);
    add_offers(supplies, producers_of(operation, noun_in_name(parameter.name)), parameter.name);
  }
  add_links(supplies, operation, parameter.name, false);
  add_supply(supplies, {.value = value_for(parameter)});
  // Something is made under somebody else's parent only if no operation makes such parents.
  const auto makes_it = [&](std::size_t maker) {
    return (*catalogue_)[maker].method == "POST" && catalogue_->shapes[maker].segments.size() == shape.depths[position];
  };
  const bool can_be_own =
      std::ranges::any_of(supplies, &Supply::is_own) || std::ranges::any_of(makers_on_path(operation), makes_it);
  const bool needs_own = shape.effect == Effect::changes ? is_last || !takes_listed_values(parameter)
                                                         : shape.effect == Effect::creates && can_be_own;
  if (needs_own) keep_own(supplies, certain, {shape.noun_before(shape.depths[position]), noun_in_name(parameter.name)});
  if (const std::optional<target::Fill> unused = unused_values_for(parameter); unused && shape.effect != Effect::reads)
    add_supply(supplies, {.kind = SupplyKind::fresh,
                          .from = unused->from,
                          .value = unused->stand_in,
                          .is_own = true,
                          .form = unused->form});
  return supplies;
}

std::vector<Supply> Supplies::for_reference(std::size_t operation, const std::string& place, const std::string& name,
                                            const std::string& given, bool is_example) const {
  std::vector<Supply> supplies;
  add_links(supplies, operation, place, true);
  const std::string noun = noun_in_name(name);
  std::vector<std::size_t> producers = producers_of(operation, noun);
  // `gift_note` is as likely to be a text.
  if (!is_named_like_id(name))
    std::erase_if(producers, [&](std::size_t other) { return catalogue_->shapes[other].noun != noun; });
  const bool may_be_text = !is_named_like_id(name) && !is_uuid(given);
  if (may_be_text && supplies.empty() && !links_.contains({operation, place})) add_supply(supplies, {.value = given});
  add_offers(supplies, producers, name);
  add_links(supplies, operation, place, false);
  // A small number is likely to be somebody's id, so an example's is the last resort, unless the user has sent it.
  const bool may_be_foreign =
      is_named_like_id(name) && consists_of(given, "0123456789") && catalogue_->description.exchanges.empty();
  add_supply(supplies, {.value = may_be_foreign ? stand_in_number(97) : given});
  add_guesses(supplies, operation, is_uuid(given) && !is_named_like_id(name) ? name + "_id" : name);
  if (may_be_foreign && is_example) supplies.push_back({.value = given});
  return supplies;
}

bool Supplies::names_one_resource(std::size_t operation, const std::string& name) const {
  if (is_named_like_id(name) || name.ends_with('s')) return false;
  const std::string noun = noun_in_name(name);
  const auto makes_it = [&](std::size_t other) {
    return catalogue_->shapes[other].noun == noun && catalogue_->shapes[other].effect == Effect::creates;
  };
  return (words_in_name(name).size() == 1 && names_a_role(name)) ||
         std::ranges::any_of(producers_of(operation, noun), makes_it);
}

std::vector<Supply> Supplies::for_subject(std::size_t operation, const std::string& name) const {
  std::vector<Supply> supplies;
  add_offers(supplies, producers_of(operation, catalogue_->shapes[operation].noun), name);
  keep_own(supplies, 0, {catalogue_->shapes[operation].noun});
  return supplies;
}

std::optional<std::size_t> Supplies::maker_without_recipe(std::size_t operation) const {
  const PathShape& shape = catalogue_->shapes[operation];
  const std::vector<std::size_t> producers = producers_of(operation, shape.noun_before(shape.depths.back()));
  const auto maker =
      std::ranges::find_if(producers, [this](std::size_t other) { return (*catalogue_)[other].method == "POST"; });
  return maker == producers.end() || catalogue_->recipes[*maker] ? std::nullopt : std::optional(*maker);
}

std::vector<std::size_t> Supplies::likely_producers(std::size_t operation,
                                                    const std::vector<std::string>& names) const {
  const PathShape& shape = catalogue_->shapes[operation];
  std::vector<std::size_t> likely = makers_on_path(operation);
  std::vector<std::string> nouns;
  std::ranges::transform(shape.depths, std::back_inserter(nouns),
                         [&](std::size_t depth) { return shape.noun_before(depth); });
  if (shape.effect == Effect::changes && shape.parameters.empty()) nouns.push_back(shape.noun);
  for (const api_description::Parameter& parameter : (*catalogue_)[operation].parameters) {
    if (parameter.is_required) nouns.push_back(noun_in_name(parameter.name));
  }
  std::ranges::transform(names, std::back_inserter(nouns), noun_in_name);
  for (const std::string& noun : nouns) std::ranges::copy(producers_of(operation, noun), std::back_inserter(likely));
  for (auto links = links_.lower_bound({operation, ""}); links != links_.end() && links->first.first == operation;
       ++links)
    std::ranges::transform(links->second, std::back_inserter(likely), &KnownLink::producer);
  return likely;
}

}  // namespace jostle::service

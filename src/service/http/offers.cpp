#include "service/http/offers.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/http_status.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/lookup.hpp"
#include "service/names.hpp"
#include "target/http/script_values.hpp"

namespace jostle::service {
namespace {

using From = target::Fill::From;

constexpr int score_of_own_key = 88;
constexpr int score_of_a_name = 50;
constexpr int score_of_location = 65;
constexpr std::size_t most_offers = 3;
constexpr std::size_t deepest_offer = 4;
constexpr int deepest_member = 3;

struct ReplyValue {
  std::string pointer;
  std::string name;  ///< Its stems.
  std::string value;
  int depth;  ///< Of members.
};

/// Of an array, only the first element's.
void add_scalars(const json::Document& document, json::TokenId id, const ReplyValue& at, std::size_t levels,
                 std::vector<ReplyValue>& out) {
  if (document.kind(id) == json::Kind::string || document.kind(id) == json::Kind::number) {
    if (document.text(id) != "\"\"") out.push_back({at.pointer, at.name, std::string(document.text(id)), at.depth});
    return;
  }
  if (!document[id].is_container() || levels == 0) return;
  for (const json::TokenId child : document.children(id)) {
    const bool is_member = document.is_member(child);
    const std::string step = is_member ? json::unescape(document.content(child - 1)) : "0";
    ReplyValue inner{at.pointer, is_member ? stems_in_name(step) : at.name, "", at.depth + (is_member ? 1 : 0)};
    json::append_step(inner.pointer, step);
    add_scalars(document, child, inner, levels - 1, out);
    if (!is_member) break;
  }
}

/// One for each name.
std::vector<ReplyValue> scalars_of(const std::string& text, const std::string& noun) {
  std::vector<ReplyValue> scalars;
  if (const std::optional<json::Document> document = json::try_parse(text).document)
    add_scalars(*document, json::root, {"", "", "", 0}, deepest_offer, scalars);
  // A deeper `id` or `name` is that of something else.
  std::ranges::stable_sort(scalars, {}, [&](const ReplyValue& scalar) {
    return std::pair(scalar.depth, !stems_in_name(scalar.pointer).starts_with(noun));
  });
  std::set<std::string> names;
  std::erase_if(scalars, [&](const ReplyValue& scalar) {
    return scalar.depth > deepest_member || !names.insert(scalar.name).second;
  });
  return scalars;
}

/// Such as `slug` or `trackingNumber`. `stems` are those of the name.
bool is_named_like_key(std::string_view stems) {
  constexpr auto endings =
      std::to_array<std::string_view>({"key", "slug", "cod", "number", "sku", "nam", "handl", "ref", "referenc"});
  return std::ranges::any_of(endings, [&](std::string_view ending) { return stems.ends_with(ending); });
}

/// Whether the value is the made thing's, and not that of something which it refers to.
bool is_in_own_object(const ReplyValue& scalar, const std::string& noun) {
  const json::Pointer steps = json::parse_pointer(scalar.pointer);
  return steps.empty() || std::all_of(steps.begin(), steps.end() - 1, [&](const std::string& step) {
           return stems_in_name(step) == noun || among(lower_case(step), "0 attributes data item payload result");
         });
}

/// Whether the server gives each new thing another. A value that stays may name something that was there before.
bool is_key_from_server(const Recipe& recipe, const ReplyValue& scalar, const std::string& noun) {
  const bool is_key = is_named_like_key(scalar.name) || scalar.name == "token" || scalar.name == noun + "token" ||
                      scalar.name == noun + "no";
  return is_key && is_in_own_object(scalar, noun) && std::ranges::count(recipe.changing, scalar.pointer) > 0;
}

int at_depth(int score, int depth) { return score - (11 * std::max(0, depth - 1)); }

/// 0 if it is no name of the thing. `wanted` is the stems of the name that it is for.
int score_of(const ReplyValue& scalar, const std::string& wanted, const std::string& noun) {
  const std::string& name = scalar.name;
  const std::size_t at = noun.empty() ? std::string::npos : wanted.rfind(noun);
  const std::string after_noun = at == std::string::npos ? wanted : wanted.substr(at + noun.size());
  int score = 0;
  if (among(name, "key slug cod number sku nam usernam handl ref referenc")) score = score_of_a_name;
  if (scalar.depth == 0 || among(name, "uuid uid guid pk identifier")) score = 85;
  if (name == "id") score = 90;
  if (!noun.empty() && name == noun + "id") score = 95;
  if (!name.empty() && (name == after_noun || name == wanted)) score = 100;
  return score == 0 ? 0 : at_depth(score, scalar.depth);
}

int score_of_key(const ReplyValue& scalar, const std::string& noun) {
  return at_depth(scalar.name.starts_with(noun) ? score_of_own_key : score_of_a_name, scalar.depth);
}

bool is_made_anew(const Recipe& recipe, const ReplyValue& scalar) {
  const auto is_its_fill = [&](const target::Fill& fill) {
    return fill.is_fresh() && stems_in_name(fill.member) == scalar.name;
  };
  return std::ranges::any_of(recipe.unique, is_its_fill) || std::ranges::any_of(recipe.step.fills, is_its_fill);
}

std::vector<Supply> rank_offers(const Recipe& recipe, const PathShape& shape, const std::string& wanted) {
  const std::string body = recipe.step.body.value_or("");
  const std::string id = recipe.makes_own ? id_in(recipe.reply.output, shape.noun) : "";
  std::multimap<int, Supply, std::greater<>> ranked;
  for (const auto& [from, text, penalty] :
       {std::tuple(From::reply, &recipe.reply.output, 0), std::tuple(From::request, &body, 5)}) {
    for (const ReplyValue& scalar : scalars_of(*text, shape.noun)) {
      const bool is_key = from == From::reply && is_key_from_server(recipe, scalar, shape.noun);
      const int score = std::max(score_of(scalar, wanted, shape.noun), is_key ? score_of_key(scalar, shape.noun) : 0);
      if (score == 0) continue;
      const bool is_own = is_key || is_made_anew(recipe, scalar) || (from == From::reply && scalar.value == id);
      if (from == From::reply || is_own)
        ranked.emplace(score - penalty, Supply{Supply::Kind::produced, recipe.operation, from, scalar.pointer,
                                               scalar.value, is_own && shape.effect != Effect::reads});
    }
  }
  if (recipe.reply.code == http_status::created)
    ranked.emplace(score_of_location, Supply{Supply::Kind::produced, recipe.operation, From::location, "", "", true});
  std::vector<Supply> offers;
  for (auto& [score, supply] : ranked) {
    if (offers.size() < most_offers) offers.push_back(std::move(supply));
  }
  return offers;
}

}  // namespace

bool is_named_like_id(std::string_view name) {
  const NameWords words = words_in_name(name);
  return !words.empty() && among(words.back(), "id ids uuid uuids uid guid pk");
}

std::string noun_in_name(std::string_view name) {
  NameWords words = words_in_name(name);
  if (is_named_like_id(name)) words.pop_back();
  return stems_in_name(joined(words, " "));
}

bool is_own_id_name(const PathShape& shape, std::string_view name) {
  return is_named_like_id(name) && (noun_in_name(name).empty() || noun_in_name(name) == shape.noun);
}

std::vector<std::string> own_id_names(const PathShape& shape, const schema::Schema* schema) {
  std::vector<std::string> names{"id"};
  for (const schema::Node* node :
       schema != nullptr ? schema::nodes_at(*schema, {}) : std::vector<const schema::Node*>()) {
    for (const schema::Property& property : node->properties) {
      if (is_own_id_name(shape, property.name)) add_once(names, property.name);
    }
  }
  return names;
}

std::vector<Supply> offers_of(const Catalogue& catalogue, std::size_t producer, std::string_view name) {
  const auto [known, is_new] = catalogue.offers.try_emplace({producer, stems_in_name(name)});
  if (is_new) known->second = rank_offers(catalogue.recipe(producer), catalogue.shapes[producer], known->first.second);
  return known->second;
}

std::optional<Supply> offer_at(const Catalogue& catalogue, std::size_t producer, From from,
                               const std::string& pointer) {
  const Recipe& recipe = catalogue.recipe(producer);
  const std::string name = pointer.substr(pointer.rfind('/') + 1);
  for (const Supply& offer : offers_of(catalogue, producer, name)) {
    if (offer.from == from && offer.pointer == pointer) return offer;
  }
  const std::optional<std::string> value =
      target::scalar_in(from == From::reply ? recipe.reply.output : recipe.step.body.value_or(""), pointer);
  if (!value) return std::nullopt;
  return Supply{Supply::Kind::produced, producer, from, pointer, *value};
}

std::vector<std::string> changing_values(const std::string& reply, const std::string& next) {
  std::vector<std::string> pointers;
  const std::optional<json::Document> first = json::try_parse(reply).document;
  const std::optional<json::Document> second = json::try_parse(next).document;
  if (!first || !second) return pointers;
  std::vector<ReplyValue> scalars;
  add_scalars(*first, json::root, {"", "", "", 0}, deepest_offer, scalars);
  for (ReplyValue& scalar : scalars) {
    const std::optional<json::TokenId> other = json::resolve(*second, json::parse_pointer(scalar.pointer));
    if (other && second->text(*other) != scalar.value) pointers.push_back(std::move(scalar.pointer));
  }
  return pointers;
}

std::string id_in(const std::string& reply, const std::string& noun) {
  std::string id;
  int best = score_of_a_name;
  for (ReplyValue& scalar : scalars_of(reply, noun)) {
    if (const int score = score_of(scalar, "", noun); score > best) {
      best = score;
      id = std::move(scalar.value);
    }
  }
  return id;
}

}  // namespace jostle::service

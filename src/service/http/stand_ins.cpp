#include "service/http/stand_ins.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/fresh_value.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/lookup.hpp"
#include "service/http/offers.hpp"
#include "service/http/parameters.hpp"
#include "service/inputs/additions.hpp"
#include "service/inputs/ordinary.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

using target::Fill;

constexpr unsigned most_copies = 4;
constexpr json::TokenId most_tokens_to_bind = 2000;

class BodyBinder {
 public:
  explicit BodyBinder(Drafting& drafting) : drafting_(&drafting) {}

  std::string bind_all(const std::string& body) {
    body_ = with_subject_member(body);
    json::Document document = json::parse(body_, "a body");
    was_valid_ = drafting_->schema != nullptr && is_valid_input(*drafting_->schema, body_);
    const std::vector<json::TokenId> parents = document.parents();
    for (id_ = json::root + 1; id_ < std::min(document.size(), most_tokens_to_bind); ++id_) {
      if (document.kind(id_) != json::Kind::string && document.kind(id_) != json::Kind::number) continue;
      json::TokenId member = id_;
      while (member != json::root && !document.is_member(member)) member = parents[member];
      if (member == json::root || is_listed(document)) continue;
      span_ = document.span(id_);
      const Site site{json::unescape(document.content(member - 1)), json::shape_of(document, parents, id_),
                      std::string(document.text(id_)),
                      parents[member] == json::root ||
                          (document.kind(json::root) == json::Kind::array && parents[parents[member]] == json::root)};
      const std::string value = bind(site);
      if (value == site.value) continue;
      body_.replace(span_.begin, span_.size(), value);
      document = json::parse(body_, "a body");
    }
    // Many frameworks save an object with an id over the one that has it.
    if (drafting_->decisions.keys != Keys::as_given || !drafting_->draft.has_keys) {
      for (const std::string& name : own_id_names(drafting_->shape, drafting_->schema)) {
        std::string pattern = document.kind(json::root) == json::Kind::array ? "/*" : "";
        json::append_name(pattern, name);
        guard({pattern, true});
      }
    }
    return body_;
  }

 private:
  struct Site {
    std::string name;
    std::string pattern;
    std::string value;
    bool is_in_root;
  };

  std::string with_subject_member(const std::string& body) const {
    const std::vector<std::string> names = own_id_names(drafting_->shape, drafting_->schema);
    const json::Document document = json::parse(body, "a body");
    if (!drafting_->needs_subject() || drafting_->schema == nullptr || document.kind(json::root) != json::Kind::object)
      return body;
    if (std::ranges::any_of(names,
                            [&](const std::string& name) { return document.member(json::root, name).has_value(); }))
      return body;
    for (const NewEntry& entry : entries_of_schema(*drafting_->schema, document)) {
      if (entry.container.empty() && is_own_id_name(drafting_->shape, entry.name.value_or("")))
        return with_entry(body, entry).value_or(body);
    }
    return body;
  }

  bool is_listed(const json::Document& document) const {
    return drafting_->schema != nullptr &&
           takes_listed_values(*drafting_->schema, json::parse_pointer(json::pointer_to(document, id_)));
  }

  bool is_example(const Site& site) const {
    const auto has_it = [&](const std::string& example) {
      return example.find(site.value) != std::string::npos && example.find(site.name) != std::string::npos;
    };
    const auto is_it = [&](json::Value example) { return example.document->text(example.id) == site.value; };
    const auto shows_it = [&](const schema::Node* node) { return std::ranges::any_of(node->examples, is_it); };
    return std::ranges::any_of(drafting_->operation.body.value().examples, has_it) ||
           (drafting_->schema != nullptr &&
            std::ranges::any_of(
                schema::nodes_at(*drafting_->schema, json::Pattern(replaced(site.pattern, "/*", "/0")).steps()),
                shows_it));
  }

  bool suits(const std::string& value) const {
    return !was_valid_ ||
           is_valid_input(*drafting_->schema, std::string(body_).replace(span_.begin, span_.size(), value));
  }

  void guard(const target::IdPlace& place) {
    std::vector<target::IdPlace>& places = drafting_->draft.recipe.id_places;
    if (std::ranges::count(places, place.pattern, &target::IdPlace::pattern) == 0) places.push_back(place);
  }

  /// Returns what the fixture has in the value's place.
  std::string bind(const Site& site) {
    const std::optional<std::size_t> in_path = position_in_path(site);
    if (in_path) {
      const Supply& supply = drafting_->draft.recipe.path[*in_path];
      if (supply.kind == Supply::Kind::given) return suits(supply.value) ? supply.value : site.value;
      guard({site.pattern, true});
      return stand_in_at(drafting_->draft.recipe.path_fills[*in_path], site, supply.value);
    }
    if (site.is_in_root && drafting_->needs_subject() && is_own_id_name(drafting_->shape, site.name)) {
      const std::vector<Supply> own = drafting_->context.supplies.for_subject(drafting_->index, site.name);
      if (own.empty()) return made_up_id(site).value_or(site.value);
      drafting_->has_subject = true;
      guard({site.pattern, true, true});
      return refer(site, drafting_->choose(site.pattern, site.name, own));
    }
    if (site.is_in_root && is_key(site.name)) return bind_key(site);
    if (const std::optional<Supply> version = version_of_subject(site)) {
      const Supply supply = drafting_->choose(site.pattern, site.name, {{.value = site.value}, *version});
      return supply.kind == Supply::Kind::given ? site.value
                                                : stand_in_at(drafting_->add_fill(supply), site, supply.value);
    }
    const Supply supply = drafting_->choose(site.pattern, site.name, supplies_for(site));
    if (supply.kind != Supply::Kind::produced)
      return supply.value == site.value || !suits(supply.value) ? site.value : supply.value;
    guard({site.pattern});
    return refer(site, supply);
  }

  /// `"project": 1` is as much an id as `"project_id": 1`, if the schema allows a number that large.
  std::vector<Supply> supplies_for(const Site& site) const {
    const Supplies& supplies = drafting_->context.supplies;
    const bool is_bare_id = consists_of(site.value, "0123456789") && was_valid_ &&
                            supplies.names_one_resource(drafting_->index, site.name) && suits(stand_in_number(0));
    return supplies.for_reference(drafting_->index, site.pattern, is_bare_id ? site.name + "_id" : site.name,
                                  site.value, is_bare_id || is_example(site));
  }

  /// A service that guards against lost updates wants the version that it gave the resource.
  std::optional<Supply> version_of_subject(const Site& site) const {
    const std::vector<Supply>& path = drafting_->draft.recipe.path;
    const NameWords words = words_in_name(site.name);
    if (!site.is_in_root || path.empty() || path.back().kind != Supply::Kind::produced || words.empty() ||
        !among(words.back(), "etag rev revision version"))
      return std::nullopt;
    for (Supply& offer : offers_of(drafting_->context.catalogue, path.back().producer, words.back())) {
      if (lower_case(offer.pointer).ends_with(words.back())) return std::move(offer);
    }
    return std::nullopt;
  }

  std::optional<std::size_t> position_in_path(const Site& site) const {
    for (std::size_t position = drafting_->shape.parameters.size(); site.is_in_root && position-- > 0;) {
      const std::string& parameter = drafting_->operation.parameters[drafting_->shape.parameters[position]].name;
      const std::string noun = drafting_->shape.noun_before(drafting_->shape.depths[position]);
      const bool is_resource_itself = drafting_->shape.depths[position] + 1 == drafting_->shape.segments.size();
      const std::string stems = stems_in_name(site.name);
      if (stems == noun + "id" ||
          (stems == "id" ? is_resource_itself && is_named_like_id(parameter)
                         : stems == stems_in_name(parameter) && (is_resource_itself || is_named_like_id(parameter))))
        return position;
    }
    return std::nullopt;
  }

  /// Whether the member names the resource that the request makes, as a path below it shows.
  bool is_key(const std::string& name) const {
    if (is_own_id_name(drafting_->shape, name)) return true;
    const Catalogue& catalogue = drafting_->context.catalogue;
    const std::string stems = stems_in_name(name);
    for (std::size_t other = 0; other < catalogue.size() && drafting_->operation.method == "POST"; ++other) {
      const PathShape& below = catalogue.shapes[other];
      const std::size_t position = drafting_->shape.parameters.size();
      if (!below.starts_with(drafting_->shape) || position >= below.depths.size() ||
          below.depths[position] != drafting_->shape.segments.size())
        continue;
      const std::string parameter = stems_in_name(catalogue[other].parameters[below.parameters[position]].name);
      if (parameter == stems || parameter == drafting_->shape.noun + stems) return true;
    }
    return false;
  }

  std::string bind_key(const Site& site) {
    drafting_->draft.has_keys = true;
    if (drafting_->decisions.keys == Keys::as_given) return site.value;
    std::optional<Fill> fill = fresh_fill_for(site);
    if (drafting_->decisions.keys == Keys::fresh && (!fill || may_be_taken(*fill)))
      throw Unsafe(
          formatted("it may overwrite what jostle has not made, since {} has too few values", visible(site.pattern)));
    if (!fill) {
      drafting_->draft.has_keys = false;
      return site.value;
    }
    if (drafting_->decisions.keys == Keys::unused)
      return fresh_value_of(*fill, drafting_->decisions.number_of_keys + id_);
    return add_fresh_id(site, std::move(*fill));
  }

  std::optional<Fill> fresh_fill_for(const Site& site) const {
    return fresh_fill_like(site.value, [this](const std::string& value) { return suits(value); });
  }

  /// Returns its stand-in.
  std::string add_fresh_id(const Site& site, Fill fill) {
    guard({site.pattern, true});
    fill.member = site.name;
    drafting_->draft.recipe.makers.emplace_back();
    return drafting_->fills().emplace_back(std::move(fill)).stand_in;
  }

  std::optional<std::string> made_up_id(const Site& site) {
    std::optional<Fill> fill = fresh_fill_for(site);
    return fill && !may_be_taken(*fill) ? std::optional(add_fresh_id(site, std::move(*fill))) : std::nullopt;
  }

  /// Equal values name one resource, and other values each their own.
  std::string refer(const Site& site, const Supply& supply) {
    const auto [known, is_new] = referred_.try_emplace({supply.producer, supply.pointer + ' ' + site.value});
    if (!is_new) return known->second;
    const auto& makers = drafting_->draft.recipe.makers;
    unsigned copy = 0;
    const bool is_made = drafting_->context.catalogue.shapes[supply.producer].effect != Effect::reads;
    while (is_made && copy + 1 < most_copies && std::ranges::count(makers, Instance{supply.producer, copy}) > 0) ++copy;
    return known->second = stand_in_at(drafting_->add_fill(supply, copy), site, supply.value);
  }

  std::string stand_in_at(std::size_t index, const Site& site, const std::string& sample) {
    Fill& fill = drafting_->fills()[index];
    fill.member = site.name;
    if (!fill.stand_in.empty()) return fill.stand_in;
    const auto number = static_cast<unsigned>(index);
    const std::string like = sample.empty() ? site.value : sample;
    const bool is_text = site.value.starts_with('"');
    std::vector<std::string> values;
    if (consists_of(target::text_of_scalar(like), "0123456789")) {
      const bool stays_text = is_text && (drafting_->schema != nullptr || like.starts_with('"'));
      values = {stays_text ? json::quote(stand_in_number(number)) : stand_in_number(number)};
    } else if (is_uuid(like)) {
      values = {stand_in_uuid(number)};
    }
    for (const json::FreshForm form :
         {json::FreshForm::same_length, json::FreshForm::longer, json::FreshForm::last_digits}) {
      if (const auto fresh = json::fresh_value(like, form, 7'654'321 + number)) values.push_back(fresh->text);
    }
    values.push_back(like);
    const auto value = std::ranges::find_if(values, [this](const std::string& some) { return suits(some); });
    return fill.stand_in = value == values.end() ? site.value : *value;
  }

  Drafting* drafting_;
  std::map<std::pair<std::size_t, std::string>, std::string> referred_;

  // The body so far, and the value that is being bound.
  std::string body_;
  bool was_valid_ = false;
  json::TokenId id_ = json::root;
  json::Span span_;
};

}  // namespace

std::string with_stand_ins(Drafting& drafting, const std::string& body) { return BodyBinder(drafting).bind_all(body); }

}  // namespace jostle::service

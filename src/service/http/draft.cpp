#include "service/http/draft.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "api_description/parameters.hpp"
#include "base/format.hpp"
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

using api_description::Parameter;
using api_description::Place;
using target::Fill;

constexpr unsigned most_copies = 4;
constexpr std::size_t most_optional_parameters = 8;
constexpr json::TokenId most_tokens_to_bind = 2000;

/// It gets through the writing of any parameter as it is.
std::string marker_of_fill(std::size_t index) { return formatted("jostle-fill-{}-here", index); }

bool is_own_id_name(const PathShape& shape, std::string_view name) {
  return is_named_like_id(name) && (noun_in_name(name).empty() || noun_in_name(name) == shape.noun);
}

class Drafter {
 public:
  Drafter(const DraftContext& context, std::size_t operation, const schema::Schema* schema, const Decisions& decisions)
      : context_(&context),
        index_(operation),
        operation_(&context.catalogue[operation]),
        shape_(&context.catalogue.shapes[operation]),
        schema_(schema),
        decisions_(&decisions) {}

  RequestDraft draft(const std::optional<std::string>& body) {
    Recipe& recipe = draft_.recipe;
    recipe = {.operation = index_,
              .step = {.operation = operation_->name(), .method = operation_->method},
              .first = decisions_->first,
              .wants_plain = decisions_->wants_plain};
    for (std::size_t position = 0; position < shape_->parameters.size(); ++position) fill_path(position);
    for (std::size_t parameter = 0; parameter < operation_->parameters.size(); ++parameter) fill_other(parameter);
    if (body) recipe.step.body = bound(*body);
    if (needs_subject())
      throw Unsafe("it would change what jostle has not made; `jostle fuzz --url` sends to any address");
    write_address();
    return std::move(draft_);
  }

 private:
  std::vector<Fill>& fills() { return draft_.recipe.step.fills; }

  bool needs_subject() const {
    return shape_->effect == Effect::changes && shape_->parameters.empty() && !has_subject_;
  }

  Supply choose(const std::string& key, const std::vector<Supply>& supplies) {
    if (std::ranges::count(draft_.choices, key, &std::pair<std::string, std::size_t>::first) == 0)
      draft_.choices.emplace_back(key, supplies.size());
    const auto chosen = decisions_->supplies.find(key);
    return supplies[chosen == decisions_->supplies.end() ? 0 : std::min(chosen->second, supplies.size() - 1)];
  }

  std::size_t add_fill(const Supply& supply, unsigned copy = 0) {
    const bool is_produced = supply.kind == Supply::Kind::produced;
    fills().push_back({.from = supply.from, .pointer = supply.pointer, .stand_in = is_produced ? "" : supply.value});
    draft_.recipe.makers.push_back(is_produced ? std::optional(Instance{supply.producer, copy}) : std::nullopt);
    return fills().size() - 1;
  }

  void add_argument(std::size_t parameter, const Supply& supply) {
    if (supply.kind == Supply::Kind::left_out) return;
    arguments_.push_back(
        {parameter, supply.kind == Supply::Kind::given ? supply.value : json::quote(marker_of_fill(add_fill(supply)))});
  }

  void fill_path(std::size_t position) {
    const std::size_t parameter = shape_->parameters[position];
    const std::string& name = operation_->parameters[parameter].name;
    const std::vector<Supply> supplies = context_->supplies.for_path(index_, position);
    if (supplies.empty())
      throw Unsafe(
          formatted("it would change what jostle has not made, since no operation makes its {{{}}}", visible(name)));
    const Supply& supply = draft_.recipe.path.emplace_back(choose(formatted("path {}", name), supplies));
    draft_.recipe.path_fills.push_back(fills().size());
    add_argument(parameter, supply);
  }

  bool is_recorded(std::size_t parameter) const {
    const auto& exchanges = context_->catalogue.description.exchanges;
    const auto exchange = std::ranges::find_if(exchanges, [&](const api_description::Exchange& some) {
      return some.operation == index_ && some.status < 400;
    });
    return exchange != exchanges.end() &&
           std::ranges::count(exchange->arguments, parameter, &api_description::Argument::parameter) > 0;
  }

  std::vector<Supply> supplies_for(const Parameter& parameter) {
    const NameWords words = words_in_name(parameter.name);
    // With one value for all, a server would answer every case as it did the first.
    if (has_any_word(words, {"idempotency", "nonce"}) ||
        (parameter.place == Place::header && words.size() > 1 && has_any_word(words, {"request", "correlation"})))
      return {{.kind = Supply::Kind::fresh, .from = Fill::From::fresh, .value = stand_in_uuid(98)}};
    const std::vector<Supply>& path = draft_.recipe.path;
    if (lower_case(parameter.name) == "if-match") {
      if (path.empty() || path.back().kind != Supply::Kind::produced) return {{.value = "\"*\""}};
      return {{Supply::Kind::produced, path.back().producer, Fill::From::etag}, {.value = "\"*\""}};
    }
    if (needs_subject() && is_own_id_name(*shape_, parameter.name)) {
      std::vector<Supply> own = context_->supplies.for_subject(index_, parameter.name);
      has_subject_ = !own.empty();
      if (has_subject_) return own;
    }
    const std::string given = value_for(parameter);
    if (takes_listed_values(parameter) || given.starts_with('[') || given.starts_with('{')) return {{.value = given}};
    return context_->supplies.for_reference(index_, parameter.name, parameter.name, given);
  }

  void fill_other(std::size_t index) {
    const Parameter& parameter = operation_->parameters[index];
    const std::string header = parameter.place == Place::cookie ? "cookie" : lower_case(parameter.name);
    const bool is_header = parameter.place == Place::header || parameter.place == Place::cookie;
    if (parameter.place == Place::path || (is_header && std::ranges::count(context_->user_headers, header) > 0)) return;
    const bool is_usual =
        parameter.is_required || is_recorded(index) || (needs_subject() && is_own_id_name(*shape_, parameter.name));
    // An optional one could widen what a request changes, as `all` or `cascade` does.
    const bool may_help = shape_->effect != Effect::changes || parameter.place == Place::header;
    if (!is_usual && (!may_help || ++optional_parameters_ > most_optional_parameters)) return;
    const std::string key = formatted("parameter {}", index);
    if (!is_usual &&
        choose(formatted("optional {}", index), {{.kind = Supply::Kind::left_out}, {}}).kind == Supply::Kind::left_out)
      return;
    add_argument(index, choose(key, supplies_for(parameter)));
  }

  void write_address() {
    api_description::WrittenArguments written = api_description::write_arguments(*operation_, arguments_);
    if (operation_->body && draft_.recipe.step.body && operation_->body->media_type != "application/json" &&
        std::ranges::count(context_->user_headers, "content-type") == 0)
      written.headers.push_back(formatted("Content-Type: {}", operation_->body->media_type));
    for (std::size_t index = 0; index < fills().size(); ++index) {
      const std::string name = formatted("{{{}}}", index);
      written.target = replaced(std::move(written.target), marker_of_fill(index), name);
      for (std::string& header : written.headers) header = replaced(std::move(header), marker_of_fill(index), name);
    }
    draft_.recipe.step.target = std::move(written.target);
    draft_.recipe.step.headers = std::move(written.headers);
  }

  // The body.

  struct Site {
    std::string name;
    std::string pattern;
    std::string value;
    bool is_in_root;
  };

  std::string with_subject_member(const std::string& body) const {
    const std::vector<std::string> names = own_id_names(*shape_, schema_);
    const json::Document document = json::parse(body, "a body");
    if (!needs_subject() || schema_ == nullptr || document.kind(json::root) != json::Kind::object) return body;
    if (std::ranges::any_of(names,
                            [&](const std::string& name) { return document.member(json::root, name).has_value(); }))
      return body;
    for (const NewEntry& entry : entries_of_schema(*schema_, document)) {
      if (entry.container.empty() && is_own_id_name(*shape_, entry.name.value_or("")))
        return with_entry(body, entry).value_or(body);
    }
    return body;
  }

  std::string bound(const std::string& body) {
    body_ = with_subject_member(body);
    json::Document document = json::parse(body_, "a body");
    was_valid_ = schema_ != nullptr && is_valid_input(*schema_, body_);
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
    if (decisions_->keys != Keys::as_given || !draft_.has_keys) {
      for (const std::string& name : own_id_names(*shape_, schema_)) {
        std::string pattern = document.kind(json::root) == json::Kind::array ? "/*" : "";
        json::append_name(pattern, name);
        guard({pattern, true});
      }
    }
    return body_;
  }

  bool is_listed(const json::Document& document) const {
    const auto has_list = [](const schema::Node* node) { return node->enumeration || node->constant; };
    return schema_ != nullptr &&
           std::ranges::any_of(schema::nodes_at(*schema_, json::parse_pointer(json::pointer_to(document, id_))),
                               has_list);
  }

  bool suits(const std::string& value) const {
    return !was_valid_ || is_valid_input(*schema_, std::string(body_).replace(span_.begin, span_.size(), value));
  }

  void guard(const target::IdPlace& place) {
    std::vector<target::IdPlace>& places = draft_.recipe.id_places;
    if (std::ranges::count(places, place.pattern, &target::IdPlace::pattern) == 0) places.push_back(place);
  }

  /// Returns what the fixture has in the value's place.
  std::string bind(const Site& site) {
    const std::optional<std::size_t> in_path = position_in_path(site);
    if (in_path) {
      const Supply& supply = draft_.recipe.path[*in_path];
      if (supply.kind == Supply::Kind::given) return suits(supply.value) ? supply.value : site.value;
      guard({site.pattern, true});
      return stand_in_at(draft_.recipe.path_fills[*in_path], site, supply.value);
    }
    if (site.is_in_root && needs_subject() && is_own_id_name(*shape_, site.name)) {
      const std::vector<Supply> own = context_->supplies.for_subject(index_, site.name);
      if (own.empty()) return site.value;
      has_subject_ = true;
      guard({site.pattern, true, true});
      return refer(site, choose(site.pattern, own));
    }
    if (site.is_in_root && is_key(site.name)) return bind_key(site);
    const Supply supply =
        choose(site.pattern, context_->supplies.for_reference(index_, site.pattern, site.name, site.value));
    if (supply.kind != Supply::Kind::produced) return site.value;
    guard({site.pattern});
    return refer(site, supply);
  }

  std::optional<std::size_t> position_in_path(const Site& site) const {
    for (std::size_t position = shape_->parameters.size(); site.is_in_root && position-- > 0;) {
      const std::string& parameter = operation_->parameters[shape_->parameters[position]].name;
      const std::string noun = shape_->noun_before(shape_->depths[position]);
      const bool is_resource_itself = shape_->depths[position] + 1 == shape_->segments.size();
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
    if (is_own_id_name(*shape_, name)) return true;
    const Catalogue& catalogue = context_->catalogue;
    const std::string stems = stems_in_name(name);
    for (std::size_t other = 0; other < catalogue.size() && operation_->method == "POST"; ++other) {
      const PathShape& below = catalogue.shapes[other];
      const std::size_t position = shape_->parameters.size();
      if (!below.starts_with(*shape_) || position >= below.depths.size() ||
          below.depths[position] != shape_->segments.size())
        continue;
      const std::string parameter = stems_in_name(catalogue[other].parameters[below.parameters[position]].name);
      if (parameter == stems || parameter == shape_->noun + stems) return true;
    }
    return false;
  }

  std::string bind_key(const Site& site) {
    draft_.has_keys = true;
    if (decisions_->keys == Keys::as_given) return site.value;
    std::optional<Fill> fill = fresh_fill_like(site.value, [this](const std::string& value) { return suits(value); });
    if (!fill) {
      if (decisions_->keys == Keys::fresh)
        throw Unsafe(
            formatted("it may overwrite what jostle has not made, since {} has too few values", visible(site.pattern)));
      draft_.has_keys = false;
      return site.value;
    }
    if (decisions_->keys == Keys::unused) return fresh_value_of(*fill, decisions_->number_of_keys + id_);
    guard({site.pattern, true});
    fill->member = site.name;
    fills().push_back(*fill);
    draft_.recipe.makers.emplace_back();
    return fill->stand_in;
  }

  /// Equal values name one resource, and other values each their own.
  std::string refer(const Site& site, const Supply& supply) {
    const auto [known, is_new] = referred_.try_emplace({supply.producer, supply.pointer + ' ' + site.value});
    if (!is_new) return known->second;
    const auto& makers = draft_.recipe.makers;
    unsigned copy = 0;
    const bool is_made = context_->catalogue.shapes[supply.producer].effect != Effect::reads;
    while (is_made && copy + 1 < most_copies && std::ranges::count(makers, Instance{supply.producer, copy}) > 0) ++copy;
    return known->second = stand_in_at(add_fill(supply, copy), site, supply.value);
  }

  std::string stand_in_at(std::size_t index, const Site& site, const std::string& sample) {
    Fill& fill = fills()[index];
    fill.member = site.name;
    if (!fill.stand_in.empty()) return fill.stand_in;
    const auto number = static_cast<unsigned>(index);
    const std::string like = sample.empty() ? site.value : sample;
    const bool is_text = site.value.starts_with('"');
    std::vector<std::string> values;
    if (consists_of(target::text_of_scalar(like), "0123456789")) {
      const bool stays_text = is_text && (schema_ != nullptr || like.starts_with('"'));
      values = {stays_text ? json::quote(stand_in_number(number)) : stand_in_number(number)};
    } else if (looks_like_id(like)) {
      values = {stand_in_uuid(number)};
    }
    for (const json::FreshForm form : {json::FreshForm::same_length, json::FreshForm::longer}) {
      if (const auto fresh = json::fresh_value(like, form, 7'654'321 + number)) values.push_back(fresh->text);
    }
    values.push_back(like);
    const auto value = std::ranges::find_if(values, [this](const std::string& some) { return suits(some); });
    return fill.stand_in = value == values.end() ? site.value : *value;
  }

  const DraftContext* context_;
  std::size_t index_;
  const api_description::Operation* operation_;
  const PathShape* shape_;
  const schema::Schema* schema_;
  const Decisions* decisions_;
  RequestDraft draft_;
  std::vector<api_description::Argument> arguments_;
  std::size_t optional_parameters_ = 0;
  bool has_subject_ = false;
  std::map<std::pair<std::size_t, std::string>, std::string> referred_;

  // The body so far, and the value that is being bound.
  std::string body_;
  bool was_valid_ = false;
  json::TokenId id_ = json::root;
  json::Span span_;
};

}  // namespace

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

RequestDraft draft_request(const DraftContext& context, std::size_t operation, const schema::Schema* schema,
                           const std::optional<std::string>& body, const Decisions& decisions) {
  return Drafter(context, operation, schema, decisions).draft(body);
}

}  // namespace jostle::service

#include "schema/make/sites.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "json/string.hpp"
#include "schema/validate.hpp"

namespace jostle::schema::make {
namespace {

/// How many of the shape's schemas and choices the value does not keep to.
std::size_t distance_from(const Schema& schema, const Shape& shape, json::Value value, std::map<NodeId, bool>& holds) {
  std::size_t distance = 0;
  for (const NodeId id : shape.rules.nodes) {
    const auto [known, is_new] = holds.try_emplace(id);
    if (is_new) known->second = validity(schema, id, value) == Validity::valid;
    distance += known->second ? 0U : 1U;
  }
  const auto has = [&](std::string_view name) { return value.document->member(value.id, name).has_value(); };
  for (const std::string_view name : shape.rules.required) distance += has(name) ? 0U : 1U;
  for (const std::string_view name : shape.rules.forbidden) distance += has(name) ? 1U : 0U;
  return distance;
}

const Shape* nearest_shape(const Schema& schema, const Slot& slot, json::Value value) {
  std::vector<const Shape*> alike;
  for (const Shape& shape : slot.shapes) {
    if (shape.form != Form::listed && shape.form != Form::example && (shape.rules.types & type_of(value)) != 0) {
      alike.push_back(&shape);
    }
  }
  if (alike.size() <= 1) return alike.empty() ? nullptr : alike.front();
  // Of two that fit, the one with more schemas has taken the `then` that applies.
  std::map<NodeId, bool> holds;
  return *std::ranges::min_element(alike, {}, [&](const Shape* shape) {
    return std::pair(distance_from(schema, *shape, value, holds), unlimited - shape->rules.nodes.size());
  });
}

/// The member with this name, or else a made-up one that the same schemas apply to.
const Child* member_like(const Schema& schema, const Shape& shape, std::string_view name) {
  const auto named = std::ranges::find(shape.children, name, &Child::name);
  if (named != shape.children.end()) return &*named;
  const Terms terms = terms_of_member(schema, shape.rules, name);
  const auto like = std::ranges::find_if(shape.children, [&](const Child& member) {
    return member.is_made_up && terms_of_member(schema, shape.rules, member.name) == terms;
  });
  return like == shape.children.end() ? nullptr : &*like;
}

}  // namespace

std::vector<Site> sites_of(const Graph& graph, const json::Document& document, SlotId top) {
  std::vector<Site> sites;
  const auto add = [&](json::TokenId value, SlotId id) {
    if (!graph[id].shapes.empty())
      sites.push_back({value, id, nearest_shape(graph.schema, graph[id], {&document, value})});
  };
  add(json::root, top);
  for (std::size_t next = 0; next < sites.size();) {
    const Site site = sites[next++];
    if (site.shape == nullptr || !site.shape->has_children()) continue;
    std::uint64_t position = 0;
    for (const json::TokenId value : document.children(site.value)) {
      const Child* const child =
          site.shape->form == Form::array
              ? &site.shape->run_at(position++)
              : member_like(graph.schema, *site.shape, json::unescape(document.content(value - 1)));
      if (child != nullptr) add(value, child->slot);
    }
  }
  return sites;
}

}  // namespace jostle::schema::make

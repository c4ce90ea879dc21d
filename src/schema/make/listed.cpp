#include "schema/make/listed.hpp"

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json/minify.hpp"
#include "mutate/safety.hpp"
#include "schema/make/safety.hpp"

namespace jostle::schema::make {
namespace {

/// Each is checked against the whole list.
constexpr std::size_t max_listed_values = 5000;

/// All that may apply to the value, or that it may have to match in order to fail another.
std::vector<NodeId> nodes_in_place(const Schema& schema, const Terms& terms) {
  std::vector<NodeId> tops;
  for (const Term term : terms) {
    if (term.demand == Demand::holds || (term.demand == Demand::fails && listed_values(schema[term.node]).empty())) {
      tops.push_back(term.node);
    }
  }
  return all_in_place(schema, tops);
}

/// A format says as much of a place as a name does.
std::string_view role_among(const Schema& schema, const Slot& slot, const std::vector<NodeId>& nodes) {
  for (const NodeId id : nodes) {
    if (schema[id].format.ends_with("hostname")) return "host";
    if (schema[id].format.ends_with("path")) return "path";
  }
  return slot.theme->role;
}

}  // namespace

void add_listed_shapes(const Schema& schema, Slot& slot, Effort& effort) {
  Shape examples{.form = Form::example};
  Shape listed{.form = Form::listed};

  const std::vector<NodeId> nodes = nodes_in_place(schema, slot.terms);
  effort.spend(30 * nodes.size());
  std::set<std::string> seen;
  const auto offer = [&](json::Value value, Shape& shape) {
    if (seen.size() >= max_listed_values || effort.is_used_up()) return;
    std::string text = json::minified(value.document->text(value.id));
    effort.spend(100 + 2 * (seen.size() + nodes.size() + text.size()));
    if (seen.insert(text).second && meets(schema, slot.terms, value)) shape.values.push_back(std::move(text));
  };
  for (const NodeId id : nodes) {
    for (const json::Value value : listed_values(schema[id])) offer(value, listed);
  }
  const std::string_view role = role_among(schema, slot, nodes);
  for (const NodeId id : nodes) {
    std::vector<json::Value> values = schema[id].examples;
    if (const std::optional<json::Value> usual = schema[id].default_value) values.push_back(*usual);
    for (const json::Value value : values) {
      if (is_safe(role, value) && is_safe(slot.theme->role, value)) offer(value, examples);
    }
  }
  for (Shape* shape : {&examples, &listed}) {
    if (!shape->values.empty()) slot.shapes.push_back(std::move(*shape));
  }
}

void borrow_value(const Schema& schema, Slot& slot, const json::Document& fixture, Effort& effort) {
  if (effort.is_used_up()) return;
  const std::vector<json::TokenId> parents = fixture.parents();
  effort.spend(parents.size());
  for (json::TokenId id = json::root; id < fixture.size() && !effort.is_used_up(); ++id) {
    if (fixture.kind(id) != json::Kind::string && fixture.kind(id) != json::Kind::number) continue;
    effort.spend(100);
    if (theme_of(mutate::place_name(fixture, parents, id)).role != slot.theme->role) continue;
    if (!meets(schema, slot.terms, {&fixture, id})) continue;
    slot.shapes.push_back({.form = Form::example, .values = {std::string(fixture.text(id))}});
    return;
  }
}

}  // namespace jostle::schema::make

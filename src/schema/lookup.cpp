#include "schema/lookup.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "base/quantity.hpp"

namespace jostle::schema {
namespace {

using NodeList = std::vector<const Node*>;

NodeList with_branches(const Schema& schema, std::vector<NodeId> pending) {
  NodeList nodes;
  std::set<NodeId> seen;
  for (std::size_t next = 0; next < pending.size(); ++next) {
    if (!seen.insert(pending[next]).second) continue;
    const Node& node = *nodes.emplace_back(&schema[pending[next]]);
    for (const auto* list : {&node.refs, &node.all_of, &node.any_of, &node.one_of})
      pending.insert(pending.end(), list->begin(), list->end());
    for (const std::optional<NodeId>& branch : {node.then, node.otherwise}) {
      if (branch) pending.push_back(*branch);
    }
  }
  return nodes;
}

std::optional<NodeId> child_schema(const Node& node, const std::string& step) {
  if (const std::optional<NodeId> property = node.property(step)) return property;
  const std::optional<std::uint64_t> index = whole_number(step);
  if (index && *index < node.prefix_items.size()) return node.prefix_items[*index];
  return index && node.items ? node.items : node.additional_properties;
}

NodeList step_into(const Schema& schema, const NodeList& nodes, const std::string& step) {
  std::vector<NodeId> children;
  for (const Node* node : nodes) {
    if (const std::optional<NodeId> child = child_schema(*node, step)) children.push_back(*child);
  }
  return with_branches(schema, std::move(children));
}

}  // namespace

std::vector<const Node*> nodes_at(const Schema& schema, const json::Pointer& place) {
  NodeList nodes = with_branches(schema, {schema.root});
  for (const std::string& step : place) nodes = step_into(schema, nodes, step);
  return nodes;
}

}  // namespace jostle::schema

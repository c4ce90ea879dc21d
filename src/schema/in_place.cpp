#include "schema/in_place.hpp"

#include <algorithm>
#include <set>

namespace jostle::schema {

std::span<const json::Value> listed_values(const Node& node) {
  if (node.constant) return {&*node.constant, 1};
  if (node.enumeration) return *node.enumeration;
  return {};
}

std::vector<NodeId> applied_in_place(const Node& node) {
  std::vector<NodeId> ids;
  for (const auto* list : {&node.refs, &node.all_of, &node.any_of, &node.one_of}) {
    ids.insert(ids.end(), list->begin(), list->end());
  }
  for (const auto& id : {node.condition, node.then, node.otherwise}) {
    if (id) ids.push_back(*id);
  }
  for (const Property& each : node.dependent_schemas) ids.push_back(each.schema);
  return ids;
}

std::vector<NodeId> all_in_place(const Schema& schema, const std::vector<NodeId>& tops) {
  std::vector<NodeId> nodes;
  std::set<NodeId> seen;
  const auto add = [&](NodeId id) {
    if (seen.insert(id).second) nodes.push_back(id);
  };
  std::ranges::for_each(tops, add);
  for (std::size_t next = 0; next < nodes.size();) {
    const Node& node = schema[nodes[next++]];
    std::ranges::for_each(applied_in_place(node), add);
    if (node.negation) add(*node.negation);
  }
  return nodes;
}

std::vector<NodeId> conjuncts_of(const Schema& schema, std::vector<NodeId> nodes) {
  std::set<NodeId> seen;
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    const Node& node = schema[nodes[next]];
    for (const auto* list : {&node.refs, &node.all_of}) {
      for (const NodeId id : *list) {
        if (seen.insert(id).second) nodes.push_back(id);
      }
    }
  }
  return nodes;
}

}  // namespace jostle::schema

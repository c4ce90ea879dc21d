#include "schema/load/direction.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "json/pointer.hpp"
#include "schema/in_place.hpp"

namespace jostle::schema {
namespace {

/// For each node, whether it or a schema that it includes says that the value goes only the other way.
std::vector<bool> one_way_nodes(const Schema& schema, Direction direction) {
  std::vector<bool> marks(schema.nodes.size());
  std::vector<std::vector<NodeId>> includers(schema.nodes.size());
  std::vector<NodeId> pending;
  for (NodeId id = 0; id < schema.nodes.size(); ++id) {
    const Node& node = schema[id];
    if (direction == Direction::request ? node.read_only : node.write_only) pending.push_back(id);
    for (const auto* list : {&node.refs, &node.all_of}) {
      for (const NodeId part : *list) includers[part].push_back(id);
    }
  }
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (marks[id]) continue;
    marks[id] = true;
    pending.insert(pending.end(), includers[id].begin(), includers[id].end());
  }
  return marks;
}

/// A mere reference has nothing to add to what it refers to.
bool joins_members(const Node& node) {
  return !node.properties.empty() || !node.required.empty() || !node.all_of.empty();
}

std::set<std::string> one_way_members(const Schema& schema, const std::vector<NodeId>& parts,
                                      const std::vector<bool>& is_one_way) {
  std::set<std::string> names;
  for (const NodeId part : parts) {
    for (const Property& each : schema[part].properties) {
      if (is_one_way[each.schema]) names.insert(each.name);
    }
  }
  return names;
}

}  // namespace

Direction direction_at(std::string_view pointer) {
  if (!pointer.starts_with("/paths/")) return Direction::either;
  const json::Pointer steps = json::parse_pointer(pointer);
  return steps.size() > 3 && steps[3] == "responses" ? Direction::reply : Direction::request;
}

void apply_direction(Schema& schema, Direction direction) {
  if (direction == Direction::either) return;
  std::vector<bool> is_one_way = one_way_nodes(schema, direction);
  if (std::ranges::find(is_one_way, true) == is_one_way.end()) return;
  const auto ignored = static_cast<NodeId>(schema.nodes.size());
  schema.nodes.push_back({.read_only = true, .is_ignored = true, .source = schema[schema.root].source});
  is_one_way.push_back(true);
  for (NodeId id = 0; id < ignored; ++id) {
    if (!joins_members(schema[id])) continue;
    // One part of an `allOf` may declare the member, and another require it.
    const std::vector<NodeId> parts = conjuncts_of(schema, {id});
    const std::set<std::string> names = one_way_members(schema, parts, is_one_way);
    for (const NodeId part : parts) {
      std::erase_if(schema.nodes[part].required, [&](const std::string& name) { return names.contains(name); });
      for (Property& each : schema.nodes[part].properties) {
        if (direction == Direction::request && names.contains(each.name)) each.schema = ignored;
      }
    }
  }
}

}  // namespace jostle::schema

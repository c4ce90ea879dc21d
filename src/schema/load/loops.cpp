#include "schema/load/loops.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/format.hpp"

namespace jostle::schema {
namespace {

constexpr std::uint32_t max_chain = 200;

std::vector<NodeId*> unconditional_edges(Node& node) {
  std::vector<NodeId*> edges;
  for (auto* list : {&node.refs, &node.all_of}) {
    for (NodeId& id : *list) edges.push_back(&id);
  }
  return edges;
}

std::vector<NodeId*> in_place_edges(Node& node) {
  std::vector<NodeId*> edges = unconditional_edges(node);
  for (auto* list : {&node.any_of, &node.one_of}) {
    for (NodeId& id : *list) edges.push_back(&id);
  }
  for (auto* single : {&node.negation, &node.condition, &node.then, &node.otherwise}) {
    if (*single) edges.push_back(&**single);
  }
  for (Property& each : node.dependent_schemas) edges.push_back(&each.schema);
  return edges;
}

/// A depth-first search for the edges that close a loop.
class LoopSearch {
 public:
  struct Edge {
    NodeId from;
    std::size_t index;
  };

  LoopSearch(Schema& schema, std::vector<NodeId*> (*edges_of)(Node&))
      : schema_(schema), edges_of_(edges_of), heights_(schema.nodes.size()) {}

  std::vector<Edge> run() {
    for (NodeId id = 0; id < heights_.size(); ++id) height(id, 0);
    return std::move(closing_);
  }

 private:
  static constexpr std::uint32_t open = ~std::uint32_t{0};

  std::uint32_t height(NodeId id, std::uint32_t depth) {
    if (depth + heights_[id] > max_chain) {
      fail("{}: more than {} schemas in a row apply to one value", schema_.place(id).describe(), max_chain);
    }
    if (heights_[id] != 0) return heights_[id];
    heights_[id] = open;
    std::uint32_t below = 0;
    const std::vector<NodeId*> edges = edges_of_(schema_.nodes[id]);
    for (std::size_t index = 0; index < edges.size(); ++index) {
      if (heights_[*edges[index]] == open) {
        closing_.push_back({id, index});
      } else {
        below = std::max(below, height(*edges[index], depth + 1));
      }
    }
    return heights_[id] = below + 1;
  }

  Schema& schema_;
  std::vector<NodeId*> (*edges_of_)(Node&);
  std::vector<std::uint32_t> heights_;  ///< 0 for a node that has not been met.
  std::vector<Edge> closing_;
};

}  // namespace

void cut_loops(Schema& schema) {
  if (const auto loops = LoopSearch(schema, unconditional_edges).run(); !loops.empty()) {
    fail("{}: the references lead back here without entering a member or an element",
         schema.place(loops.front().from, Keyword::ref).describe());
  }
  for (const LoopSearch::Edge& edge : LoopSearch(schema, in_place_edges).run()) {
    *in_place_edges(schema.nodes[edge.from])[edge.index] = static_cast<NodeId>(schema.nodes.size());
    schema.nodes.push_back({.is_false = true, .is_loop = true, .source = schema[edge.from].source, .holder = "$ref"});
  }
}

}  // namespace jostle::schema

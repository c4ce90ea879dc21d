#pragma once

#include <span>
#include <vector>

#include "schema/schema.hpp"

// What a node says of a value itself, and not of its members or elements.
namespace jostle::schema {

/// The values of `const` and `enum`.
std::span<const json::Value> listed_values(const Node& node);

/// The schemas that a node may apply to the same value, apart from that of `not`.
std::vector<NodeId> applied_in_place(const Node& node);

/// The nodes, and all that they may apply to the same value at any depth, also under `not`. Each comes once.
std::vector<NodeId> all_in_place(const Schema& schema, const std::vector<NodeId>& tops);

/// The nodes, and all that they apply through `$ref` and `allOf`.
std::vector<NodeId> conjuncts_of(const Schema& schema, std::vector<NodeId> nodes);

}  // namespace jostle::schema

#pragma once

#include <cstdint>
#include <string>

#include "schema/make/graph.hpp"

// The values that depend on no seed. Each slot must have a shape.
namespace jostle::schema::make {

std::string smallest_value(const Graph& graph, SlotId id);

/// As little structure as the smallest, with ordinary strings and numbers.
std::string plain_value(const Graph& graph, SlotId id);

std::string value_at_turn(const Graph& graph, SlotId id, Turn turn);

struct RoutedDocument {
  std::string text;
  std::size_t offset = 0;  ///< Of the value.
};

/// A plain document that has a value of this shape, for a slot that is routed.
RoutedDocument document_with(const Graph& graph, SlotId id, const Shape& shape);

}  // namespace jostle::schema::make

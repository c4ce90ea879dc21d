#pragma once

#include <string_view>
#include <vector>

#include "json/document.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

/// A value of a document, and what the schema says there.
struct Site {
  json::TokenId value = json::root;
  SlotId slot = root_slot;
  const Shape* shape = nullptr;  ///< The one that it comes nearest to. Null if none is of its type.
};

/// Those whose slots have values, level by level, for a document whose root is in the slot `top`.
std::vector<Site> sites_of(const Graph& graph, const json::Document& document, SlotId top);

}  // namespace jostle::schema::make

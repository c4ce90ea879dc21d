#pragma once

#include <vector>

#include "json/pointer.hpp"
#include "schema/schema.hpp"

// What a schema says about a place in a document, whether or not the value there is valid.
namespace jostle::schema {

/// The nodes that describe the place in any branch, the outer ones first.
std::vector<const Node*> nodes_at(const Schema& schema, const json::Pointer& place);

}  // namespace jostle::schema

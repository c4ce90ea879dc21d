#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "schema/load/node_reader.hpp"
#include "schema/load/resources.hpp"
#include "schema/schema.hpp"

// OpenAPI's `discriminator`: a member, the tag, whose value says which of several schemas an object follows.
namespace jostle::schema {

struct Discriminator {
  NodeId node;
  json::Value keyword;
  json::Value tag;                                    ///< The string that names the member.
  std::map<NodeId, std::vector<json::Value>> mapped;  ///< The values that `mapping` gives each schema.
  std::vector<NodeId> heirs;  ///< Without `oneOf` and `anyOf`, the schemas that are mapped or that extend this one.
};

/// Nothing if the schema has none. Asks `links` for the schemas that it chooses among.
std::optional<Discriminator> read_discriminator(Location schema, NodeId node, Resources& resources, Links& links);

/// Turns them into ordinary rules: each alternative also requires its values of the tag. An alternative that extends
/// the schema with the discriminator no longer leads back to the choice.
void apply_discriminators(Schema& schema, std::span<const Discriminator> discriminators);

}  // namespace jostle::schema

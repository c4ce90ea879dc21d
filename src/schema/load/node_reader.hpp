#pragma once

#include <string>

#include "schema/load/resources.hpp"
#include "schema/schema.hpp"

namespace jostle::schema {

/// What reading one schema needs of the whole.
class Links {
 public:
  virtual ~Links() = default;

  /// The node that this schema will become.
  virtual NodeId subschema(Location schema, std::string_view holder) = 0;
  virtual NodeId referred(Location reference, std::string_view keyword) = 0;
  /// A node that no file has.
  virtual NodeId added(Node node) = 0;
  virtual const Pattern* pattern(const std::string& source, Location written) = 0;

  /// Asked for each rule that the draft passes over: whether to read it all the same.
  virtual bool reads_ignored_rule() = 0;
};

/// The keywords of one schema, in the form of 2020-12. Throws Error with the place if one is malformed.
Node read_node(Location schema, Links& links);

}  // namespace jostle::schema

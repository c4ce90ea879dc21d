#pragma once

#include <memory>
#include <optional>

#include "jostle/schema.hpp"
#include "schema/choice.hpp"

namespace jostle::detail {

struct SchemaAccess {
  /// Null for none.
  static std::shared_ptr<const schema::Schema> compiled(const std::optional<Schema>& schema);
};

}  // namespace jostle::detail

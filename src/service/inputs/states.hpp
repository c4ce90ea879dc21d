#pragma once

#include <string>
#include <vector>

#include "schema/schema.hpp"

namespace jostle::service {

/// The input with each value that the examples and the schema have for its member such as `status`, in their order.
/// Empty if it takes no such member. The input is compact JSON, and the schema may be null.
std::vector<std::string> with_each_state(const std::string& input, const schema::Schema* schema,
                                         const std::vector<std::string>& examples);

}  // namespace jostle::service

#pragma once

#include <string>
#include <string_view>

#include "schema/schema.hpp"

namespace jostle::service {

/// A schema's simplest values, such as "" and 0, are seldom what a service takes, and cannot be told apart when they
/// come back. This puts values such as a client would send in their place, at the pointer and inside it, wherever the
/// document stays valid. `name` is what the whole document is called.
std::string with_ordinary_values(const schema::Schema& schema, std::string document, std::string_view within = "",
                                 std::string_view name = "");

bool is_valid_input(const schema::Schema& schema, std::string_view document);

}  // namespace jostle::service

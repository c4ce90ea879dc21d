#pragma once

#include <cstdint>
#include <string_view>

#include "schema/schema.hpp"

// What `readOnly` and `writeOnly` mean in OpenAPI, where one schema describes both requests and replies.
namespace jostle::schema {

enum class Direction : std::uint8_t { either, request, reply };

/// Of the schema at this pointer in an OpenAPI document. One outside `/paths` may go either way.
Direction direction_at(std::string_view pointer);

/// A reply need not have a `writeOnly` member. A request need not have a `readOnly` one, and since a server may ignore
/// it or refuse it, no value of it breaks a rule.
void apply_direction(Schema& schema, Direction direction);

}  // namespace jostle::schema

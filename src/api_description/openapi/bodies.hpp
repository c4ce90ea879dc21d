#pragma once

#include <optional>
#include <vector>

#include "api_description/description.hpp"
#include "api_description/openapi/document.hpp"

// The bodies of an operation's requests and replies.
namespace jostle::api_description {

/// `parameters` are those of the operation and its path, among which Swagger 2.0 has the body.
std::optional<Body> read_body(OpenApiDocument& document, const Part& operation, const std::vector<Part>& parameters);

/// Nothing unless it is JSON.
std::optional<LazySchema> read_reply_schema(OpenApiDocument& document, const Part& operation, const Part& response);

}  // namespace jostle::api_description

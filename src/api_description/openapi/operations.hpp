#pragma once

#include <string>
#include <vector>

#include "api_description/description.hpp"
#include "schema/schema.hpp"

namespace jostle::api_description {

/// The operations under `paths`. Webhooks and callbacks are requests that the service sends, and are passed over.
Description read_openapi(schema::File file, const std::vector<std::string>& refs);

}  // namespace jostle::api_description

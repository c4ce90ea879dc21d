#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "api_description/description.hpp"
#include "api_description/openapi/document.hpp"

namespace jostle::api_description {

/// The place and the name, which for a header is in lower case.
using ParameterKey = std::pair<std::string, std::string>;

/// Those of the operation, and those of its path that it does not replace. References are followed.
std::vector<Part> declared_parameters(OpenApiDocument& document, const Part& path_item, const Part& operation);

/// Where the security schemes have API keys.
std::set<ParameterKey> api_key_places(OpenApiDocument& document);

/// Gives the operation, which has its path, a parameter for each name in that and for the other declared ones.
/// Credentials, and the headers that belong to HTTP itself, are not parameters.
void add_parameters(OpenApiDocument& document, const std::vector<Part>& declared,
                    const std::set<ParameterKey>& api_keys, Operation& operation);

}  // namespace jostle::api_description

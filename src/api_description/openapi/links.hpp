#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "api_description/description.hpp"
#include "api_description/openapi/document.hpp"

namespace jostle::api_description {

/// The index of each operation, by what a link may call it.
struct LinkTargets {
  std::map<std::string, std::size_t> by_id;
  std::map<std::string, std::size_t> by_pointer;
};

/// One that leads to no operation of this document is left out, with a note.
std::vector<Link> read_links(OpenApiDocument& document, const Part& response, const LinkTargets& targets);

}  // namespace jostle::api_description

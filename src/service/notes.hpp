#pragma once

#include <span>
#include <string>
#include <vector>

#include "finding/finding.hpp"

namespace jostle::service {

/// Each note of the parts once, with the operations that it is about. Each part is of one operation.
std::vector<std::string> notes_of(std::span<const finding::Report> parts);

}  // namespace jostle::service

#pragma once

#include <string>

#include "finding/finding.hpp"
#include "target/spec.hpp"

namespace jostle::store {

/// A shell line that sends a saved finding's files as jostle did, with variables in place of secrets. Empty unless the
/// finding is saved and the target is reached over HTTP.
std::string curl_line(const finding::Finding& finding, const target::Spec& spec);

/// Says that a saved finding is now at this path, also in its curl line.
void set_folder(finding::Finding& finding, std::string folder);

}  // namespace jostle::store

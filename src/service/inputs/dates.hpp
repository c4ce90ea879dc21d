#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "json/document.hpp"

namespace jostle::service {

/// The document with all its dates moved together: far ahead, a little ahead of today, and a little before it. A
/// service may take only one of these, and an example's dates grow old. Dates of birth stay. Empty if it has no date.
std::vector<std::string> with_other_dates(const json::Document& document, std::chrono::sys_days today);

}  // namespace jostle::service

#pragma once

#include <string>

#include "api_description/description.hpp"
#include "engine/settings.hpp"
#include "service/operation.hpp"
#include "service/selection.hpp"

namespace jostle::service {

/// A line for each selected operation, which says so if it gets no cases. It is safe to print.
std::string list_operations(const api_description::Description& description, const Selection& selection);

/// Finds a working request for each selected operation, and for those that make what they need. The first program is
/// the server, and must outlive the result. Throws Error if that cannot be reached at all, and if no
/// selected operation has a JSON body.
Survey survey_api(const api_description::Description& description, const Selection& selection,
                  const engine::Settings& settings);

}  // namespace jostle::service

#pragma once

#include "engine/settings.hpp"
#include "service/operation.hpp"
#include "service/selection.hpp"

namespace jostle::service {

/// Asks the server for its tools, and finds arguments that each selected one accepts. No other is called. Throws Error
/// if it is no MCP server, or the selection is wrong.
Survey survey_tools(const engine::Settings& settings, const Selection& selection);

}  // namespace jostle::service

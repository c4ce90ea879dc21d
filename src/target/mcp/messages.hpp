#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The messages of the Model Context Protocol that a client of tools needs.
namespace jostle::target {

std::vector<std::string> mcp_handshake();

/// The cursor is JSON, or empty for the first page.
std::string tools_request(std::string_view cursor = {});

/// The arguments go in as they are spelled.
std::string tool_call(std::string_view tool, std::string_view arguments);

/// What a tool gives back, as JSON: its structured content, or its one text if that is an object or array, or else its
/// list of contents. Nothing if the response is an error or says that the tool has failed.
std::optional<std::string> tool_result(std::string_view response);

/// What such a response says.
std::string tool_refusal(std::string_view response);

}  // namespace jostle::target

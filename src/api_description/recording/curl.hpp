#pragma once

#include <string_view>

#include "api_description/recording/recording.hpp"

namespace jostle::api_description {

/// Whether a line starts such a command. Only its first words are read.
bool starts_curl_command(std::string_view line);

/// The requests that a script's curl commands would send. Its other commands are passed over, and no file that it names
/// is read. Throws Error with the name and line if a command is malformed.
Recording read_curl_commands(std::string_view script, std::string_view name);

}  // namespace jostle::api_description

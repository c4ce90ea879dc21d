#pragma once

#include <span>
#include <string>
#include <vector>

#include "api_description/description.hpp"

namespace jostle::api_description {

struct WrittenArguments {
  std::string target;                ///< The operation's path with its query, percent-encoded, without the base path.
  std::vector<std::string> headers;  ///< Each is `Name: value`, on one line.
};

/// Writes each value in its parameter's style. A value may be any JSON text. It never adds a segment to the path, nor
/// makes one empty, `.` or `..`: that throws Error, as does a path parameter without a value.
WrittenArguments write_arguments(const Operation& operation, std::span<const Argument> arguments);

}  // namespace jostle::api_description

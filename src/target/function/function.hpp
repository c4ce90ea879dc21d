#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "target/target.hpp"

namespace jostle::target {

/// A C++ function, which gets one job unless the caller asks for more. Only its exceptions are caught: it has no
/// timeout, and its crash is ours.
std::unique_ptr<Target> function_target(std::function<std::string(std::string_view)> function);

}  // namespace jostle::target

#pragma once

#include <memory>

#include "target/header.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// The same target, whose replies and logs are free of the headers' values.
std::unique_ptr<Target> with_masked_replies(std::unique_ptr<Target> target, Headers headers);

}  // namespace jostle::target

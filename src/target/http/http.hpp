#pragma once

#include <memory>

#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// A server that gets each request as a body at `spec.url`. With `spec.start`, it runs for as long as the target lives.
std::unique_ptr<Target> http_target(const Spec& spec, const os::Stop* stop, Reset reset);

}  // namespace jostle::target

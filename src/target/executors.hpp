#pragma once

#include <memory>
#include <string>
#include <vector>

#include "os/stop.hpp"
#include "target/spec.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// Starts nothing yet. Throws Error for contradictory or missing settings.
std::unique_ptr<Target> make_target(const Spec& spec, const os::Stop* stop);

/// For a command that the tested program must agree with. It is started for each case, in the same folder, and the
/// same header values are masked in its replies.
std::unique_ptr<Target> make_peer(const Spec& tested, const std::vector<std::string>& command, const os::Stop* stop);

}  // namespace jostle::target

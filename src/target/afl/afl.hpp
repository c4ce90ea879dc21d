#pragma once

#include <memory>

#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target {

bool is_built_for_afl(const Spec& spec);

/// A command whose program was built with one of AFL++'s compilers. See docs/coverage.md.
std::unique_ptr<Target> afl_target(const Spec& spec, const os::Stop* stop, Reset reset);

}  // namespace jostle::target

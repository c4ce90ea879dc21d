#pragma once

#include <memory>

#include "target/afl/build.hpp"
#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target::afl {

struct Instrumented {
  Spec spec;
  Build build;
  const os::Stop* stop;
  Reset reset;
};

// Both tell the edges. The program must outlive them.

/// Starts the program for each request.
std::unique_ptr<Worker> starting_worker(const Instrumented& program);

/// Starts it once, as a fork server. Its command must need no fresh folder.
std::unique_ptr<Worker> forking_worker(const Instrumented& program);

}  // namespace jostle::target::afl

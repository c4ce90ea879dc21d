#pragma once

#include <sys/types.h>

#include <array>

#include "os/process.hpp"

namespace jostle::os {

/// Starts the program as the leader of a new process group, with these descriptors as its standard streams, default
/// signal handling and an empty signal mask. Throws Error that says why it could not.
pid_t spawn(const Launch& launch, const std::array<int, 3>& streams);

}  // namespace jostle::os

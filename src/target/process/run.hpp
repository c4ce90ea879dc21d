#pragma once

#include "os/process.hpp"
#include "target/reply.hpp"

namespace jostle::target {

Reply reply_of(os::Exit exit);

/// Runs the program to its end, or kills it at the timeout.
Reply run_process(const os::Launch& launch, os::Feed feed, Seconds timeout);

}  // namespace jostle::target

#pragma once

#include <array>
#include <csignal>

namespace jostle::os {

/// Those on which an executable stops in good order.
inline constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/// Ends this process by the signal, as the caller's shell expects.
[[noreturn]] void end_by_signal(int signal);

}  // namespace jostle::os

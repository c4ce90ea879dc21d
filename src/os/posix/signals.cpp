#include "os/posix/signals.hpp"

#include <pthread.h>

#include <cstdlib>

namespace jostle::os {

void end_by_signal(int signal) {
  static_cast<void>(std::signal(signal, SIG_DFL));
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  static_cast<void>(std::raise(signal));
  // Process 1 of a container cannot end itself by a signal. This is what a shell would have reported.
  std::_Exit(128 + signal);
}

}  // namespace jostle::os

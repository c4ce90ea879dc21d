#include "os/posix/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/format.hpp"

namespace jostle::os {

Descriptor at_least(int number, Descriptor descriptor) {
  if (descriptor.get() >= number) return descriptor;
  Descriptor moved(fcntl(descriptor.get(), F_DUPFD_CLOEXEC, number));
  if (!moved.is_open()) fail_with_errno("create a pipe");
  return moved;
}

void Descriptor::close() {
  if (is_open()) ::close(release());
}

void Descriptor::make_nonblocking() const {
  if (fcntl(number_, F_SETFL, O_NONBLOCK) != 0) fail_with_errno("set up a pipe");
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
#ifdef __APPLE__
  // There is no pipe2. POSIX_SPAWN_CLOEXEC_DEFAULT keeps the gap between these calls from leaking into our children.
  if (pipe(ends.data()) != 0) fail_with_errno("create a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno("create a pipe");
#endif
  Pipe made{Descriptor(ends[0]), Descriptor(ends[1])};
  // If we were started with a standard stream closed, a pipe takes its number.
  return {at_least(STDERR_FILENO + 1, std::move(made.reader)), at_least(STDERR_FILENO + 1, std::move(made.writer))};
}

void fail_with_errno(std::string_view action) {
  const int error = errno;
  fail("cannot {}: {}{}", action, std::generic_category().message(error), error == EMFILE ? "; raise `ulimit -n`" : "");
}

}  // namespace jostle::os

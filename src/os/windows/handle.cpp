#include "os/windows/handle.hpp"

#include <random>
#include <system_error>

#include "base/format.hpp"

namespace jostle::os {
namespace {

Pipe make_pipe(DWORD our_direction, DWORD their_access) {
  std::random_device entropy;
  const std::string name = formatted(R"(\\.\pipe\jostle-{}-{:08x}{:08x})", GetCurrentProcessId(), entropy(), entropy());
  // There is one instance and we take both its ends, so nobody else can be at either.
  Pipe pipe;
  pipe.ours = Handle(
      CreateNamedPipeA(name.c_str(), our_direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                       PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, 2 * block_size, 2 * block_size, 0, nullptr));
  if (!pipe.ours.is_open()) fail_with_last_error("create a pipe");
  SECURITY_ATTRIBUTES inheritable{.nLength = sizeof inheritable, .bInheritHandle = TRUE};
  pipe.theirs = Handle(CreateFileA(name.c_str(), their_access, 0, &inheritable, OPEN_EXISTING, 0, nullptr));
  if (!pipe.theirs.is_open()) fail_with_last_error("open a pipe");
  return pipe;
}

}  // namespace

void Handle::close() {
  if (is_open()) CloseHandle(release());
}

Handle make_event() {
  Handle event(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  if (!event.is_open()) fail_with_last_error("create an event");
  return event;
}

// Runtimes such as Node's read and set the mode of their standard streams, which takes the right to the attributes.
Pipe make_pipe_to_child() { return make_pipe(PIPE_ACCESS_DUPLEX, GENERIC_READ | FILE_WRITE_ATTRIBUTES); }
Pipe make_pipe_from_child() { return make_pipe(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES); }

std::string error_text(DWORD error) { return std::system_category().message(static_cast<int>(error)); }

void fail_with_last_error(std::string_view action) {
  const DWORD error = GetLastError();
  fail("cannot {}: {}", action, error_text(error));
}

}  // namespace jostle::os

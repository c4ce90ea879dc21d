#include "os/libcurl.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/format.hpp"

namespace jostle::os {

void* open_libcurl() {
#ifdef __APPLE__
  constexpr const char* name = "libcurl.4.dylib";
#else
  constexpr const char* name = "libcurl.so.4";
#endif
  void* const library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) fail("--url needs libcurl (on Debian, the package libcurl4): {}", dlerror());
  return library;
}

void* find_function(void* library, const char* name) { return dlsym(library, name); }

bool keep_from_children(std::intptr_t socket) { return fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC) == 0; }

bool await_reset(std::intptr_t socket, Seconds time) {
  // With no events asked for, an orderly end wakes nobody.
  pollfd watched{.fd = static_cast<int>(socket), .events = 0, .revents = 0};
  return poll(&watched, 1, static_cast<int>(time.count() * 1000)) > 0;
}

int close_socket(std::intptr_t socket) { return close(static_cast<int>(socket)); }

}  // namespace jostle::os

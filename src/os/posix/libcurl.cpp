#include "os/libcurl.hpp"

#include <dlfcn.h>
#include <fcntl.h>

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

}  // namespace jostle::os

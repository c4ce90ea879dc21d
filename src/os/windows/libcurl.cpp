#include "os/libcurl.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/command_line.hpp"
#include "os/windows/handle.hpp"

namespace jostle::os {

void* open_libcurl() {
  std::string problem;
  // By its full path, because the system's own search would load one from the working directory.
  for (const std::filesystem::path& folder : folders_on_path()) {
    for (const char* const name : {"libcurl.dll", "libcurl-x64.dll", "libcurl-4.dll"}) {
      const std::filesystem::path path = (folder / name).lexically_normal();
      std::error_code unknown;
      if (!path.is_absolute() || !exists(path, unknown)) continue;
      if (void* const library = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH)) return library;
      const DWORD error = GetLastError();
      problem = formatted("; cannot load {}: {}", visible(path.string()), error_text(error));
    }
  }
  fail("--url needs a 64-bit libcurl.dll, libcurl-x64.dll or libcurl-4.dll in a folder on PATH{}", problem);
}

void* find_function(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

bool keep_from_children(std::intptr_t socket) {
  // Our own children inherit only their streams, so it is no harm if this fails.
  SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
  return true;
}

bool await_reset(std::intptr_t /*socket*/, Seconds /*time*/) { return false; }

int close_socket(std::intptr_t socket) {
  // libcurl has loaded Winsock, which a run without --url does not need.
  void* const function = find_function(GetModuleHandleW(L"ws2_32.dll"), "closesocket");
  return reinterpret_cast<int(WINAPI*)(std::intptr_t)>(function)(socket);
}

}  // namespace jostle::os

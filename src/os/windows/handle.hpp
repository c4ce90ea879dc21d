#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <utility>

namespace jostle::os {

/// Owns a handle. A closed one is null, whichever value the call that made it has for failure.
class Handle {
 public:
  Handle() = default;
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() { close(); }

  HANDLE get() const { return handle_; }
  bool is_open() const { return handle_ != nullptr; }
  HANDLE release() { return std::exchange(handle_, nullptr); }
  void close();

 private:
  HANDLE handle_ = nullptr;
};

/// One that stays set until it is reset.
Handle make_event();

/// The most that is read or written at once. A pipe has room for more.
inline constexpr DWORD block_size = 1 << 16;

struct Pipe {
  Handle ours;    ///< For overlapped calls, which an anonymous pipe does not take.
  Handle theirs;  ///< Inheritable, and blocking, as programs expect of a standard stream.
};

Pipe make_pipe_to_child();
Pipe make_pipe_from_child();

/// The system's words for an error.
std::string error_text(DWORD error);

/// Throws Error with the reason that GetLastError() holds.
[[noreturn]] void fail_with_last_error(std::string_view action);

}  // namespace jostle::os

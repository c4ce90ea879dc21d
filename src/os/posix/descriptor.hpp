#pragma once

#include <string_view>
#include <utility>

namespace jostle::os {

/// Owns a file descriptor. A closed one is -1, which poll() skips.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }
  void close();
  void make_nonblocking() const;

 private:
  int number_ = -1;
};

/// The same file under this number or a higher one, where a child's dup2() to the lower ones cannot clobber it.
Descriptor at_least(int number, Descriptor descriptor);

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

/// Both ends are close-on-exec, and neither is a standard stream.
Pipe make_pipe();

/// Throws Error with the reason that errno holds.
[[noreturn]] void fail_with_errno(std::string_view action);

}  // namespace jostle::os

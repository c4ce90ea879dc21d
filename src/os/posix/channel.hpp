#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "os/posix/descriptor.hpp"
#include "os/process.hpp"

namespace jostle::os {

/// A pipe to a child and one from it, beside its standard streams.
class Channel {
 public:
  /// The child reads from this descriptor, and writes to the next.
  explicit Channel(int number);

  std::vector<SharedDescriptor> child_ends() const;

  /// A few bytes. It does not wait, and raises no signal if the child has gone.
  void send(std::string_view bytes) const;

  /// Waits up to this long for more bytes, appends them, and returns whether there were any.
  bool receive(std::string& bytes, std::chrono::milliseconds wait) const;

 private:
  int number_;
  Pipe to_child_ = make_pipe();
  Pipe from_child_ = make_pipe();
};

}  // namespace jostle::os

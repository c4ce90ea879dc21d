#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace jostle::os {

/// A System V segment of zeros, of which only the pages that are used take memory. It ends with the last process that
/// has attached it, however that ends. This needs Linux, where a segment can be attached after it was removed.
class SharedMemory {
 public:
  explicit SharedMemory(std::size_t size);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  int id() const { return id_; }
  std::span<std::uint8_t> bytes() const { return bytes_; }

 private:
  int id_;
  std::span<std::uint8_t> bytes_;
};

}  // namespace jostle::os

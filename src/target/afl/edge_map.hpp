#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "os/posix/shared_memory.hpp"
#include "os/process.hpp"
#include "target/seen_edges.hpp"

namespace jostle::target::afl {

inline constexpr std::string_view map_setting = "__AFL_SHM_ID=";

/// The memory in which an instrumented program counts the edges that it takes.
class EdgeMap {
 public:
  static constexpr std::size_t capacity = std::size_t{64} << 20;

  /// With what tells the program of this map.
  os::Launch added_to(os::Launch launch) const;

  /// Only a fork server says how much of the map its program uses.
  void set_size(std::size_t size);

  /// Call the one before a run, and the other after it.
  void prepare(Watch watch) const;
  std::shared_ptr<Coverage> coverage(Watch watch);

  void forget() { seen_.forget(); }

 private:
  os::SharedMemory memory_{capacity};
  std::size_t size_ = std::size_t{1} << 20;
  SeenEdges seen_;
};

}  // namespace jostle::target::afl

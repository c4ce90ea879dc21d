#include "target/afl/edge_map.hpp"

#include <cstring>

#include "base/format.hpp"

namespace jostle::target::afl {

os::Launch EdgeMap::added_to(os::Launch launch) const {
  launch.environment.push_back(formatted("{}{}", map_setting, memory_.id()));
  launch.environment.push_back(formatted("AFL_MAP_SIZE={}", capacity));
  return launch;
}

void EdgeMap::set_size(std::size_t size) {
  if (size > capacity) fail("its map has {} edges, and there is room for {}", size, capacity);
  size_ = size;
}

void EdgeMap::prepare(Watch watch) const {
  if (watch != Watch::nothing) std::memset(memory_.bytes().data(), 0, size_);
}

std::shared_ptr<Coverage> EdgeMap::coverage(Watch watch) {
  memory_.bytes().front() = 0;  // The runtime sets it only to show that it has started.
  return seen_.coverage_in(memory_.bytes().first(size_), watch);
}

}  // namespace jostle::target::afl

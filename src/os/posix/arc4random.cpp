// Only for the executables, on Linux. Their copy of libstdc++ calls arc4random() for std::random_device, and that one
// symbol would tie them to glibc 2.36. With this definition they also start on 2.35, which Ubuntu 22.04 has.
#include <unistd.h>

#include <cstdint>
#include <exception>

extern "C" std::uint32_t arc4random() noexcept {
  std::uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0) std::terminate();
  return value;
}

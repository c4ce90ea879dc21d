#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace jostle {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
 public:
  /// The streams of one seed are independent, so case number i can draw from stream i on any thread.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed + step) + stream)) {}

  std::uint64_t next() { return mix(state_ += step); }

  /// Uniform in [0, bound), for a bound above 0.
  std::uint64_t below(std::uint64_t bound) {
    std::uint64_t drawn = next();
    // The numbers that would bias the result are below the bound, so their division is hardly ever needed.
    while (drawn < bound && drawn < (0 - bound) % bound) drawn = next();
    return drawn % bound;
  }

  template <typename T>
  void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace jostle

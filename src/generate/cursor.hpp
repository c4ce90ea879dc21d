#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/random.hpp"

// Text is made eight bytes at a time, in words whose lowest byte comes first. A write may run past the end of its
// token: the next one covers the excess, and that costs less than a branch on the length.
namespace jostle::generation {

using Word = std::uint64_t;

constexpr Word each_byte(unsigned byte) { return Word{0x0101010101010101} * byte; }

/// 1 in each byte that is at least `bound`, else 0. The bytes must be below 128.
constexpr Word at_least(Word bytes, unsigned bound) { return ((bytes + each_byte(128 - bound)) >> 7) & each_byte(1); }

inline void store(char* at, Word word) {
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(at, &word, sizeof word);
  } else {
    for (unsigned i = 0; i < sizeof word; ++i) at[i] = static_cast<char>(word >> (8 * i));
  }
}

/// For filling tables at compile time: a linear congruential step, whose high bits are random enough.
constexpr std::uint32_t scramble(std::uint32_t& state) { return state = state * 1664525 + 1013904223; }

/// One random word, spent a few bits at a time. Never spend twice in one expression: compilers differ in the order.
class Bits {
 public:
  explicit Bits(Word word) : word_(word) {}

  std::uint32_t take(unsigned count) {
    const auto taken = static_cast<std::uint32_t>(word_ & ((Word{1} << count) - 1));
    word_ >>= count;
    return taken;
  }

  /// Nearly uniform in [0, bound), for a bound that is small beside 2^count. A bound of 0 gives 0.
  std::uint64_t below(std::uint64_t bound, unsigned count = 8) { return (take(count) * bound) >> count; }

 private:
  Word word_;
};

/// `value` or 0. Written as a condition, compilers make it a branch, which random input defeats.
constexpr std::uint64_t only_if(bool condition, std::uint64_t value) {
  return value & (0 - static_cast<Word>(condition));
}

/// Where the next byte goes, and the source of its randomness. A hot loop keeps a copy, which stays in registers.
class Cursor {
 public:
  Cursor(char* start, Random& seeds) : at(start), x_(seeds.next()), y_(seeds.next() | 1) {}

  /// Overton's RomuDuoJr, at a third of Random's instructions.
  Word word() {
    const Word drawn = x_;
    x_ = y_ * 15241094284759029579U;
    y_ = std::rotl(y_ - drawn, 27);
    return drawn;
  }
  Bits draw() { return Bits(word()); }

  void put(char byte) { *at++ = byte; }
  void put(std::string_view text) { at = std::ranges::copy(text, at).out; }
  void put(Word bytes, std::uint64_t size) {
    store(at, bytes);
    at += size;
  }

  char* at;

 private:
  Word x_;
  Word y_;
};

}  // namespace jostle::generation

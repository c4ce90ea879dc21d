#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "learn/words/source.hpp"

namespace jostle::learn::lexicon {

inline constexpr std::uint64_t most_section_bytes = 32U << 20;

/// The little-endian number of `size` bytes at the offset. Bytes beyond the end count as zero.
std::uint64_t number_at(std::string_view bytes, std::uint64_t offset, std::size_t size);

/// What stands before the next NUL. Empty beyond the end.
std::string_view string_at(std::string_view bytes, std::uint64_t offset);

struct Section {
  std::uint64_t address = 0;
  std::string bytes;

  /// From this address to the end. Empty if it lies elsewhere.
  std::string_view from(std::uint64_t start) const {
    return start - address < bytes.size() ? std::string_view(bytes).substr(start - address) : std::string_view();
  }
};

/// The sections of a 64-bit little-endian ELF file. Any other file has none.
class Elf {
 public:
  explicit Elf(Path file);

  bool is_x86_64() const { return machine_ == machine_x86_64; }

  /// Reads its first `most_section_bytes`. Empty if there is no such section.
  Section section(const std::string& name) const;

 private:
  static constexpr std::uint64_t machine_x86_64 = 62;

  Section read_section(std::string_view header) const;

  Path file_;
  std::uint64_t machine_ = 0;
  std::map<std::string, std::string> headers_;
};

}  // namespace jostle::learn::lexicon

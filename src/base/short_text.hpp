#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

// Most tokens and gaps are so short that a call of memcmp would be the larger part of the work.
namespace jostle {

inline bool is_same_text(std::string_view left, std::string_view right) {
  const std::size_t size = left.size();
  if (size != right.size()) return false;
  const auto has_same_ends = [&]<typename Word>(Word ours) {
    const auto is_same_at = [&](std::size_t at) {
      Word theirs{};
      std::memcpy(&ours, &left[at], sizeof ours);
      std::memcpy(&theirs, &right[at], sizeof theirs);
      return ours == theirs;
    };
    return is_same_at(0) && is_same_at(size - sizeof ours);
  };
  if (size > 16) return left == right;
  if (size < 4)
    return size == 0 || (left[0] == right[0] && left[size / 2] == right[size / 2] && left.back() == right.back());
  return size >= 8 ? has_same_ends(std::uint64_t{}) : has_same_ends(std::uint32_t{});
}

}  // namespace jostle

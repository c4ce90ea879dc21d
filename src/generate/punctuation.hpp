#pragma once

#include <array>
#include <string_view>

#include "generate/characters.hpp"
#include "generate/cursor.hpp"

// Commas and colons with a little whitespace around them, ready made, so that each costs one load and one store.
namespace jostle::generation {

/// Spellings of at most seven bytes. The top byte of each holds its size.
using Spellings = std::array<Word, 256>;

inline void put_one_of(Cursor& cursor, const Spellings& spellings, Bits& bits) {
  const Word spelling = spellings[bits.take(8)];
  cursor.put(spelling, spelling >> 56);
}

struct Punctuation {
  static constexpr std::uint64_t widest_gap = 3;

  Spellings gaps;  ///< Whitespace alone, as beside a bracket.
  Spellings commas;
  Spellings colons;
};

constexpr Spellings spell(std::string_view mark, std::uint64_t widest, bool lines) {
  // Three gaps in four are empty.
  constexpr std::array<std::uint64_t, 16> gap_sizes = {1, 1, 2, 3};
  Spellings all{};
  std::uint32_t state = 1;
  for (std::size_t i = 0; i < all.size(); ++i) {
    Word size = 0;
    const auto add = [&](char byte) { all[i] |= static_cast<Word>(byte) << (8 * size++); };
    const auto add_gap = [&](std::size_t choice) {
      for (std::uint64_t left = std::min(gap_sizes[choice], widest); left > 0; --left)
        add(blanks(lines)[scramble(state) >> 30]);
    };
    add_gap(i % 16);
    if (!mark.empty()) {
      add(mark[0]);
      add_gap(i / 16);
    }
    all[i] |= size << 56;
  }
  return all;
}

template <std::uint64_t widest, bool lines>
inline constexpr Punctuation punctuation = {spell("", widest, lines), spell(",", widest, lines),
                                            spell(":", widest, lines)};

inline const Punctuation& punctuation_for(std::uint64_t max_whitespace_size, bool lines) {
  static constexpr std::array all = {&punctuation<0, false>, &punctuation<0, false>, &punctuation<1, false>,
                                     &punctuation<1, true>,  &punctuation<2, false>, &punctuation<2, true>,
                                     &punctuation<3, false>, &punctuation<3, true>};
  return *all[2 * std::min(max_whitespace_size, Punctuation::widest_gap) + (lines ? 1 : 0)];
}

}  // namespace jostle::generation

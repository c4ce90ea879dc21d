#pragma once

#include "generate/characters.hpp"
#include "generate/cursor.hpp"

// Strings, member names and whitespace of a given size.
namespace jostle::generation {

inline constexpr unsigned plain_bits = 11;
inline constexpr std::uint64_t piece_size = 16;

/// Characters that need no escape. Copying a run from a random place costs far less than drawing each one.
inline constexpr auto plain_text = [] {
  std::array<char, (1U << plain_bits) + piece_size> text{};
  std::uint32_t state = 1;
  for (char& byte : text) {
    while (byte < ' ' || byte == '"' || byte == '\\') byte = static_cast<char>(scramble(state) >> 25);
  }
  return text;
}();

/// Each pair of hex digits, in lower and in upper case.
inline constexpr auto hex_pairs = [] {
  std::array<std::uint16_t, 512> pairs{};
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::string_view digits = i < 256 ? "0123456789abcdef" : "0123456789ABCDEF";
    pairs[i] = static_cast<std::uint16_t>(digits[i % 16] | digits[i / 16 % 16] << 8);
  }
  return pairs;
}();

/// Only the low half of `random` can show under `free`, which leaves the high half for the four digits after `\u`.
constexpr Word fill_in(const CharacterForm& form, Word random) {
  const Word hex = Word{hex_pairs[(random >> 32) % 512]} << 16 | Word{hex_pairs[random >> 55]} << 32;
  return (form.base + (random & form.free)) | (hex & form.hex);
}

/// Up to twice piece_size plain characters, from two runs.
inline void put_plain(Cursor& cursor, std::uint64_t size, Bits choice) {
  std::memcpy(cursor.at, &plain_text[choice.take(plain_bits)], piece_size);
  std::memcpy(cursor.at + size / 2, &plain_text[choice.take(plain_bits)], piece_size);
  cursor.at += size;
}

/// Up to piece_size bytes of a string: plain characters, with one of the alphabet's among them if it fits.
/// Spends 35 bits of `choice`.
inline void put_piece(Cursor& cursor, const Alphabet& alphabet, std::uint64_t size, Bits choice) {
  const CharacterForm& form = alphabet.forms[choice.take(Alphabet::form_bits)];
  const std::uint64_t special = only_if(form.size <= size, form.size);
  char* const middle = cursor.at + choice.below(size - special + 1, 6);
  std::memcpy(cursor.at, &plain_text[choice.take(plain_bits)], piece_size);
  store(middle, fill_in(form, cursor.word()));
  if (special == surrogate_pair_size) [[unlikely]] {
    store(middle + surrogate_pair_size / 2, fill_in(low_surrogates[choice.take(1)], cursor.word()));
  }
  std::memcpy(middle + special, &plain_text[choice.take(plain_bits)], piece_size);
  cursor.at += size;
}

inline void put_text(Cursor& cursor, const Alphabet& alphabet, std::uint64_t size) {
  while (size > 0) {
    Bits choice = cursor.draw();
    const std::uint64_t piece = std::min<std::uint64_t>(size, 1 + choice.take(4));
    put_piece(cursor, alphabet, piece, choice);
    size -= piece;
  }
}

inline void put_whitespace(Cursor& cursor, const Alphabet& alphabet, std::uint64_t size) {
  for (std::uint64_t done = 0; done < size; done += 4) store(cursor.at + done, alphabet.blanks[cursor.draw().take(8)]);
  cursor.at += size;
}

/// Keeps an object's names apart without remembering them: each ends in the next value of a base-64 counter, written
/// with the characters from `0` to `p`.
class NameTags {
 public:
  static constexpr std::uint32_t max_width = 8;
  static constexpr std::uint64_t capacity(std::uint32_t width) { return std::uint64_t{1} << (6 * width); }

  NameTags() = default;
  NameTags(std::uint32_t width, Word start) : counter_(start & digits), width_(width) {}

  std::uint32_t width() const { return width_; }

  void put_next(Cursor& cursor) {
    const Word tag = counter_;
    counter_ = ((tag | ~digits) + 1) & digits;
    cursor.put(tag + each_byte('0') + at_least(tag, '\\' - '0'), width_);
  }

 private:
  static constexpr Word digits = each_byte(63);

  Word counter_ = 0;
  std::uint32_t width_ = 0;
};

}  // namespace jostle::generation

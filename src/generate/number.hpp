#pragma once

#include <algorithm>

#include "generate/cursor.hpp"

// Numbers of a given size, whose magnitude is below ten to the power `range`.
namespace jostle::generation {

constexpr Word decimal_digits(Word random) {
  constexpr Word even = 0x00FF00FF00FF00FF;
  return ((((random & even) * 10 >> 8) & even) | (((random >> 8) & even) * 10 & ~even)) + each_byte('0');
}

inline void put_digits(Cursor& cursor, std::uint64_t size) {
  for (std::uint64_t done = 0; done < size; done += 8) store(cursor.at + done, decimal_digits(cursor.word()));
  cursor.at += size;
}

/// Its `e`, sign and leading zero are in one word, and its digits in another.
struct Exponent {
  Word prefix = 0;
  Word digits = 0;
  std::uint64_t prefix_size = 0;
  std::uint64_t size = 0;
  std::uint64_t raises = 0;  ///< The powers of ten that it adds.
};

inline Exponent draw_exponent(Bits bits, std::uint32_t range) {
  // Doubles reach 16 powers of ten further down than up.
  constexpr std::uint64_t subnormal = 16;
  constexpr std::uint64_t above_eight_digits = 100'000'000;
  const bool negative = only_if(range > 0, bits.take(1)) == 0;
  const std::uint64_t widest = bits.below(std::min(range + only_if(negative, subnormal + 1), above_eight_digits), 28);
  const std::uint64_t value = widest - only_if(bits.take(1) == 0, widest - widest % 10);
  const std::uint64_t signs = bits.take(1) | only_if(negative, 1);
  const Word sign_and_zero = (('+' + only_if(negative, '-' - '+')) | Word{'0'} << 8) >> (8 - 8 * signs);
  Exponent made{.prefix = ('E' + only_if(bits.take(1) == 0, 'e' - 'E')) | sign_and_zero << 8,
                .prefix_size = 1 + signs + only_if(bits.take(3) == 0, 1),
                .raises = only_if(!negative, value)};
  made.size = made.prefix_size;
  for (std::uint64_t rest = value; rest > 0 || made.digits == 0; rest /= 10, ++made.size) {
    made.digits = made.digits << 8 | ('0' + rest % 10);
  }
  return made;
}

inline void put_exponent(Cursor& cursor, const Exponent& exponent) {
  cursor.put(exponent.prefix, exponent.prefix_size);
  cursor.put(exponent.digits, exponent.size - exponent.prefix_size);
}

/// A number but for its random digits.
struct NumberShape {
  std::uint64_t sign = 0;  ///< The size of each part.
  std::uint64_t integer = 0;
  std::uint64_t fraction = 0;  ///< With its point.
  char first_digit = '0';
  Exponent exponent;
};

/// The exponent is dropped if it leaves no room for a digit. Spends 35 bits.
inline NumberShape draw_number(Bits bits, std::uint64_t size, std::uint32_t range, const Exponent& exponent) {
  NumberShape shape;
  shape.sign = only_if(size > 1, bits.take(2) == 0 ? 1 : 0);
  if (shape.sign + exponent.size < size) shape.exponent = exponent;
  const std::uint64_t most = range - shape.exponent.raises;
  // Two bytes are too many for one digit and too few for a fraction: the sign gives or takes one.
  if (most < 2 && size - shape.exponent.size - shape.sign == 2) shape.sign ^= 1;
  const std::uint64_t mantissa = size - shape.exponent.size - shape.sign;
  const std::uint64_t may_be_whole = only_if(mantissa <= most, bits.take(1));
  const bool whole = mantissa < 3 + only_if(may_be_whole == 1, mantissa);
  const std::uint64_t before_point = 1 + bits.below(std::min(most, mantissa - 2), 24);
  shape.integer = before_point + only_if(whole, mantissa - before_point);
  shape.fraction = mantissa - shape.integer;
  const std::uint64_t least = shape.integer > 1 ? 1 : 0;
  shape.first_digit = static_cast<char>('0' + least + bits.below(most == 0 ? 0 : 10 - least));
  return shape;
}

inline constexpr std::uint64_t short_number_size = 16;

/// All digits first, and the rest over them.
inline void put_short_number(Cursor& cursor, const NumberShape& shape) {
  char* const start = cursor.at;
  put_digits(cursor, short_number_size);
  cursor.at = start + shape.sign + shape.integer + shape.fraction;
  start[0] = '-';
  start[shape.sign] = shape.first_digit;
  start[shape.sign + shape.integer] = '.';
  put_exponent(cursor, shape.exponent);
}

}  // namespace jostle::generation

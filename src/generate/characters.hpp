#pragma once

#include <array>
#include <string_view>

#include "generate/cursor.hpp"

// The characters of a string that are not plain ASCII, as a table that turns random bits into one without a branch.
namespace jostle::generation {

/// A family of characters: `base`, plus random bits under `free`, with a random hex digit in each byte under `hex`.
struct CharacterForm {
  Word base = 0;
  Word free = 0;
  Word hex = 0;
  std::uint32_t size = 0;
};

/// A form of this size holds the high surrogate, and one of low_surrogates must follow.
inline constexpr std::uint32_t surrogate_pair_size = 12;

/// Each byte lies between those of `first` and `last`, a range of 2^n values. `?` is any hex digit.
constexpr CharacterForm form_of(std::string_view first, std::string_view last) {
  CharacterForm made{.size = static_cast<std::uint32_t>(first.size())};
  for (std::size_t i = 0; i < first.size(); ++i) {
    const Word low = static_cast<unsigned char>(first[i]);
    const Word high = static_cast<unsigned char>(last[i]);
    if (low == '?') {
      made.hex |= Word{0xFF} << (8 * i);
    } else {
      made.base |= low << (8 * i);
      made.free |= (high - low) << (8 * i);
    }
  }
  return made;
}

constexpr CharacterForm form_of(std::string_view only) { return form_of(only, only); }

constexpr CharacterForm surrogate(std::string_view first, std::string_view last) {
  CharacterForm made = form_of(first, last);
  made.size = surrogate_pair_size;
  return made;
}

inline constexpr std::array escapes = {
    form_of("\\\""),
    form_of("\\\\"),
    form_of("\\/"),
    form_of("\\b"),
    form_of("\\f"),
    form_of("\\n"),
    form_of("\\r"),
    form_of("\\t"),
    form_of("\\u000?"),
    form_of("\\u001?"),
    form_of("\\u00??"),
    form_of("\\u0???", "\\u7???"),
    form_of("\\u8???", "\\u9???"),
    form_of("\\ua???", "\\ub???"),
    form_of("\\uC???"),
    form_of("\\ud0??", "\\ud7??"),
    form_of("\\uE???", "\\uF???"),
    surrogate("\\ud8??", "\\ud9??"),
    surrogate("\\uDA??", "\\uDB??"),
};

inline constexpr std::array low_surrogates = {form_of("\\udc??", "\\udf??"), form_of("\\uDC??", "\\uDF??")};

/// These hold U+0085, U+2028 and U+2029, at which some readers end a line.
inline constexpr std::array raw_with_line_breaks = {
    form_of("\xC2\x80", "\xC2\x9F"),
    form_of("\xE2\x80\x80", "\xE2\x80\xBF"),
};

/// All the rest of well-formed UTF-8 (RFC 3629, section 4).
inline constexpr std::array raw_characters = {
    form_of("\xC2\xA0", "\xC2\xBF"),
    form_of("\xC3\x80", "\xD2\xBF"),
    form_of("\xD0\x80", "\xDF\xBF"),
    form_of("\xE0\xA0\x80", "\xE1\xBF\xBF"),
    form_of("\xE1\x80\x80", "\xE1\xBF\xBF"),
    form_of("\xE2\x81\x80", "\xE2\xA0\xBF"),
    form_of("\xE2\xA0\x80", "\xE2\xBF\xBF"),
    form_of("\xE3\x80\x80", "\xEA\xBF\xBF"),
    form_of("\xEB\x80\x80", "\xEC\xBF\xBF"),
    form_of("\xED\x80\x80", "\xED\x9F\xBF"),
    form_of("\xEE\x80\x80", "\xEF\xBF\xBF"),
    form_of("\xF0\x90\x80\x80", "\xF0\x9F\xBF\xBF"),
    form_of("\xF0\xA0\x80\x80", "\xF0\xBF\xBF\xBF"),
    form_of("\xF1\x80\x80\x80", "\xF2\xBF\xBF\xBF"),
    form_of("\xF3\x80\x80\x80", "\xF3\xBF\xBF\xBF"),
    form_of("\xF4\x80\x80\x80", "\xF4\x8F\xBF\xBF"),
};

constexpr std::string_view blanks(bool lines) { return lines ? " \t  " : " \t\n\r"; }

/// What the options allow.
struct Alphabet {
  static constexpr unsigned form_bits = 6;
  std::array<CharacterForm, 1U << form_bits> forms;
  std::array<std::uint32_t, 256> blanks;  ///< Every run of four whitespace characters.
};

constexpr Alphabet make_alphabet(bool ascii, bool lines) {
  Alphabet made{};
  auto next = std::ranges::copy(escapes, made.forms.begin()).out;
  if (!ascii) next = std::ranges::copy(raw_characters, next).out;
  if (!ascii && !lines) next = std::ranges::copy(raw_with_line_breaks, next).out;
  for (auto again = made.forms.begin(); next != made.forms.end();) *next++ = *again++;
  for (unsigned run = 0; run < made.blanks.size(); ++run) {
    for (unsigned i = 0; i < 4; ++i)
      made.blanks[run] |= static_cast<std::uint32_t>(blanks(lines)[(run >> (2 * i)) & 3]) << (8 * i);
  }
  return made;
}

inline const Alphabet& alphabet_for(bool ascii, bool lines) {
  static constexpr std::array all = {make_alphabet(false, false), make_alphabet(false, true),
                                     make_alphabet(true, false), make_alphabet(true, true)};
  return all[(ascii ? 2U : 0U) + (lines ? 1U : 0U)];
}

}  // namespace jostle::generation

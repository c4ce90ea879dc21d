#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compare/echo/alteration.hpp"

// Finding numbers in text, and telling what was done to one.
namespace jostle::compare {

/// The numbers in a text, in order. Digits at the end of a word are none, and a hyphen after a word is no sign.
std::vector<std::string_view> numbers_in(std::string_view text);
bool is_number(std::string_view text);

/// Equal for numbers of one value. Integers are exact, and a fraction stands for its nearest double.
std::string number_key(std::string_view number);

/// Whether the number is beyond all doubles, and `got` is what programs then print: infinity, null or the largest.
bool is_overflow(std::string_view sent, std::string_view got);

/// What `got` shows, which may be any text. None if a limit, a default or rounding for display would explain it too.
/// `usual` is the fixture's number, which came back whole. `is_data` says that `got` is not part of a text for people.
Alteration number_alteration(std::string_view usual, std::string_view sent, std::string_view got, bool is_data);

/// The same, whatever else would explain it.
Alteration possible_number_alteration(std::string_view sent, std::string_view got);

/// A number whose echo tells this alteration from a coincidence, a limit or a default. Empty if none is needed.
std::string control_number(std::string_view usual, std::string_view sent, Alteration alteration);

}  // namespace jostle::compare

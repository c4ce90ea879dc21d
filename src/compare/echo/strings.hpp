#pragma once

#include <string>
#include <string_view>

#include "compare/echo/alteration.hpp"

// Telling what was done to a string. All texts are unescaped.
namespace jostle::compare {

/// Whether a text that ends or begins at this offset would be part of a longer word.
bool is_inside_word(std::string_view text, std::size_t offset);

/// Nothing, or a word for null.
bool is_no_value(std::string_view text);

struct StringEcho {
  std::string_view usual;  ///< The fixture's string, which came back whole.
  std::string_view sent;
  std::string_view got;
};

/// Only what known mistakes give is an alteration. Programs change strings on purpose in too many ways to list.
Alteration string_alteration(StringEcho echo);

/// A string that comes back whole unless the alteration is a coincidence, a default or the work of a sanitiser.
std::string control_string(std::string_view usual, Alteration alteration);

}  // namespace jostle::compare

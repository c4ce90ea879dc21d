#pragma once

#include <cstddef>
#include <string_view>

// Which words may be sent to a program.
namespace jostle::learn::lexicon {

inline constexpr std::size_t longest_word = 40;

/// A short identifier that does not look like a key or token, and names no host.
bool is_word(std::string_view text);

/// A short number as JSON writes it, without an exponent.
bool is_short_number(std::string_view text);

/// A common command, which a program might run if it were given as a value.
bool is_command(std::string_view word);

/// Whether a variable or file of this name may hold a secret.
bool names_secret(std::string_view name);

}  // namespace jostle::learn::lexicon

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/random.hpp"

// What a member's name says about its value, so that the value looks real and is safe.
namespace jostle::schema::make {

struct Theme {
  std::string_view endings;  ///< Of names, in lower case, with a space after each.
  std::string_view outline;  ///< Of strings.
  std::string_view role;     ///< A name by which mutate/safety.hpp knows a host, a port, a path or a command.
  std::int64_t least = 1;    ///< Of ordinary numbers.
  std::int64_t most = 100;
  bool is_table = false;  ///< Its members are of this theme, whatever their names.
};

const Theme& theme_of(std::string_view name);

/// Appends a random text that needs no escapes. In the outline, `%w` is a word, `%g` a given and `%f` a family name,
/// each with a capital if the letter is one. `%9` is a digit, `%1` one above 0, `%b` a number below 255 and `%x` two
/// hex digits. `%M`, `%D`, `%H` and `%S` are a month, a day, an hour and a minute or second.
void expand_outline(std::string_view outline, Random& random, std::string& out);

/// Appends words with exactly this many characters.
void append_words(std::uint64_t length, Random& random, std::string& out);

}  // namespace jostle::schema::make

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jostle::compare {

/// Ways in which a format spells a value without changing it.
enum class Escapes : std::uint8_t {
  none,
  backslashes,   ///< JSON, YAML, C, a shell and the `repr` of most languages.
  entities,      ///< XML and HTML.
  percents,      ///< URLs.
  pluses,        ///< Spaces in forms.
  quotes,        ///< Doubled as in CSV, SQL and YAML, or spliced in as in a shell.
  digit_groups,  ///< 1,000,000.
};

/// The text with these escapes undone. What is no such escape stays. Linear.
std::string decoded(std::string_view text, Escapes escapes);

/// False only if decoding would change nothing, and much faster.
bool may_have(std::string_view text, Escapes escapes);

}  // namespace jostle::compare

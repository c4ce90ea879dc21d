#pragma once

#include <cstdint>
#include <string_view>

namespace jostle::compare {

/// How a value came back wrong. What one mistake can cause is one kind: a float rounds 2^53+1 just as a double does,
/// and -128 becomes 128 both in an unsigned byte and without its sign.
enum class Alteration : std::uint8_t {
  none,
  rounded,
  truncated,
  wrapped,
  cut,
  cut_at_nul,
  garbled,
  unescaped,
  formatted,
  dropped,
  damages_another,
  // What breaks --keeps has no finer kinds, since one cast to an integer rounds, wraps and zeroes.
  number_not_kept,
  string_not_kept,
  boolean_not_kept,
};

/// One line without values or places, and empty for none. Ids hash it, so it never changes.
std::string_view detail_of(Alteration alteration);
Alteration alteration_with(std::string_view detail);

/// The detail of what would turn one JSON scalar into the other, in either order, or an empty text. Two programs have
/// disagreed, so it also counts what one program may do on purpose, such as reading 1e-400 as 0.
std::string_view alteration_between(std::string_view one, std::string_view other);

}  // namespace jostle::compare

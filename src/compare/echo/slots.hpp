#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compare/echo/fields.hpp"

namespace jostle::compare {

/// A place at which the baseline's output repeats a value, and what another output has there.
struct Slot {
  std::size_t field;                    ///< Of the baseline's output.
  std::optional<std::string_view> got;  ///< None if only this member is gone.
  bool is_whole_field = false;
  bool has_moved = false;  ///< The output has other fields than before, so this is less certain.
};

/// The first few, without those that cannot be found again, as when a record was left out. They point into `now`.
std::vector<Slot> slots_of(const Scalar& usual, const Fields& before, const Fields& now);

/// The text without its numbers and white space.
std::string words_of(std::string_view text);

}  // namespace jostle::compare

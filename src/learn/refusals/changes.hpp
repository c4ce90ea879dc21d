#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "json/edit.hpp"
#include "learn/refusals/surroundings.hpp"

namespace jostle::learn::refusals {

struct Change {
  enum class Kind : std::uint8_t { replace, remove, add };

  Kind kind;
  json::TokenId token;  ///< The value to replace, that of the member to remove, or the object to add to.
  std::string value;
  std::string name;  ///< Of a member to add, which the object lacks.

  bool operator==(const Change&) const = default;
};

using Changes = std::vector<Change>;

/// Edits that give valid JSON. Of two changes that cannot both be made, the first is.
json::Edits edits_for(const Changes& changes, const Surroundings& around);

}  // namespace jostle::learn::refusals

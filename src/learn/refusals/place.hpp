#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "learn/refusals/surroundings.hpp"
#include "learn/refusals/terms.hpp"

namespace jostle::learn::refusals {

/// What a message is about: a value, a member that an object lacks, or only a name.
struct Place {
  /// How it was told, from the least certain to the most.
  enum class Told : std::uint8_t { nowhere, word, subject, position, path };

  Told told = Told::nowhere;
  std::optional<json::TokenId> value;
  std::optional<json::TokenId> owner;  ///< The object that lacks the member.
  std::string name;                    ///< The last step of the path.
};

/// For a path in any notation. Steps that are not in the document, such as "body" or a class, are passed over.
Place place_at(const Terms& path, const Surroundings& around);

/// The most certain place that a clause tells of.
Place place_in(const Terms& clause, const Surroundings& around);

}  // namespace jostle::learn::refusals

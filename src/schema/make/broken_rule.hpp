#pragma once

#include <cstdint>
#include <string>

#include "schema/schema.hpp"

namespace jostle::schema {

/// What jostle makes on purpose.
enum class Conformity : std::uint8_t {
  valid,
  invalid,       ///< Exactly one rule is broken.
  wrong_format,  ///< Valid unless `format` is taken for a rule.
};

/// The one rule that a document breaks, as the validator names it.
struct BrokenRule {
  NodeId node = 0;
  Keyword keyword = Keyword::never;  ///< Schema::place() takes these two.
  std::string pointer;               ///< To the value in the document that breaks it.
  std::string change;                ///< For people, such as `remove the member "id"`. Not yet safe to print.
};

}  // namespace jostle::schema

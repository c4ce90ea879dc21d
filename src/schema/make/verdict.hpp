#pragma once

#include <optional>
#include <string>

#include "schema/make/broken_rule.hpp"
#include "schema/schema.hpp"

namespace jostle::schema::make {

struct Verdict {
  Conformity conformity = Conformity::valid;
  std::optional<BrokenRule> broken;  ///< Without its change.
  std::string missing;               ///< The member that the rule requires.
};

/// Nothing if validators may disagree on the text, or if it breaks several rules.
std::optional<Verdict> verdict_on(const Schema& schema, std::string text, bool checks_formats = true);

}  // namespace jostle::schema::make

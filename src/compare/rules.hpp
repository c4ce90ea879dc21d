#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compare/comparison.hpp"
#include "json/number.hpp"
#include "json/pattern.hpp"

namespace jostle::compare {

using json::TokenId;

/// Stands for a value that a document does not have.
inline constexpr TokenId absent = ~TokenId{0};

struct Rule {
  enum class Kind : std::uint8_t { ignore, unordered, tolerance };

  Kind kind;
  json::Pattern pattern;
  json::Decimal tolerance;
  std::string typed;  ///< The flag and its value, safe to print.
};

/// Rules, parsed and checked.
struct RuleSet {
  OutputKind output = OutputKind::json;
  std::string select;
  json::Pointer select_steps;
  std::vector<Rule> all;

  /// The value that is compared, or `absent`.
  TokenId selected(const json::Document& document) const {
    return json::resolve(document, select_steps).value_or(absent);
  }
};

/// Throws Error, naming the flag.
RuleSet parse_rules(const Rules& typed);

/// Whether an --ignore with this pattern covers all that is selected.
bool hides_selection(const RuleSet& rules, const json::Pattern& pattern);

/// Whether the selection holds a value of the kind that the rule is for, at a place that it names.
bool applies_in(const RuleSet& rules, const Rule& rule, const json::Document& document);

/// A message if a rule names a position in an unordered array. Only a document tells an index from a member's name.
std::string contradiction_in(const RuleSet& rules, const json::Document& document);

}  // namespace jostle::compare

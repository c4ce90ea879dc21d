#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "json/edit.hpp"
#include "schema/make/broken_rule.hpp"
#include "schema/schema.hpp"

namespace jostle::schema {

struct FixtureEdit {
  json::Splice splice;
  json::TokenId place = json::root;  ///< The fixture's value that is replaced, or whose members or elements change.
  std::string member;                ///< The one that is added to it or removed, if any.
  std::string_view kind;             ///< A constant, such as "add-member", "listed-value", "branch" or "boundary".
  std::string change;                ///< For people, such as `add the member "id": 7`. Not yet safe to print.
  Conformity conformity = Conformity::valid;
  std::optional<BrokenRule> broken;  ///< Unless the result is valid.
};

/// The edits of a document that a schema suggests: the valid ones first, and the most ordinary first among those. All
/// keep to the rules of safety. It refers to the schema and the fixture, and threads may share it.
class FixtureEdits {
 public:
  /// Linear in the fixture. One that is invalid gets only the edits that leave it with at most one broken rule.
  FixtureEdits(const Schema& schema, const json::Document& fixture);

  std::size_t size() const;

  /// The number of the first one that is meant to break a rule or a format.
  std::size_t first_invalid() const;

  /// Validates the edited fixture. Nothing if validators may disagree on it, or if it breaks several rules.
  std::optional<FixtureEdit> at(std::size_t number) const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
};

}  // namespace jostle::schema

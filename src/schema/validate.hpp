#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "json/compare.hpp"
#include "schema/schema.hpp"

namespace jostle::schema {

enum class Validity : std::uint8_t {
  valid,
  invalid,
  unclear,  ///< Validators may disagree, or finding out takes too many steps.
};

struct ValidateOptions {
  /// Unclear wherever a validator that reads numbers as doubles may judge one otherwise. All that jostle makes is
  /// judged in this way.
  bool also_as_doubles = false;

  /// Makes `format` a rule. It gets the format's name and the unescaped string.
  Validity (*check_format)(std::string_view format, std::string_view text) = nullptr;

  /// Where such a validator may judge a number otherwise, its answer is taken instead of the exact one.
  bool prefers_doubles = false;

  /// Whether a string passes for a node's format, though it does not have it.
  std::function<bool(NodeId node, json::TokenId value)> excuses_format;
};

/// A rule that a value breaks. `ref`, `all_of`, `then`, `properties`, `items` and the like are never the rule: the one
/// inside them is. `any_of`, `one_of`, `negation` and `contains` are, and what fails inside them is not listed.
struct Violation {
  NodeId node = 0;
  Keyword keyword = Keyword::never;  ///< Schema::place() takes these two.
  json::TokenId value = json::root;  ///< In the document. Under `property_names`, it is a key.
  std::string missing;               ///< The member, for `required` and `dependent_required`.

  bool operator==(const Violation&) const = default;
};

struct Validation {
  Validity validity = Validity::valid;
  std::vector<Violation> violations;  ///< Each once, and at most 100. Empty unless it is invalid.
  Violation doubt;                    ///< The rule that made it unclear, if it is.
};

/// Stops at the first broken rule, and takes no memory for most values. The value may be a key, which counts as a
/// string. No object in it may have two members of one name.
Validity validity(const Schema& schema, NodeId node, json::Value value, const ValidateOptions& options = {});

/// The same, with the rules that are broken.
Validation validate(const Schema& schema, NodeId node, json::Value value, const ValidateOptions& options = {});

struct Application {
  NodeId node;
  json::TokenId value;
};

/// The schemas that a valid value and its parts were found to match, outer ones first.
std::vector<Application> applications(const Schema& schema, json::Value value);

}  // namespace jostle::schema

#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string_view>
#include <vector>

#include "schema/in_place.hpp"
#include "schema/schema.hpp"

// What several schemas demand of one value, once its type and their branches have been chosen.
namespace jostle::schema::make {

enum class Demand : std::uint8_t {
  holds,
  fails,
  own_keywords,  ///< The node holds, apart from the schemas that it applies to the same value.
};

struct Term {
  NodeId node = 0;
  Demand demand = Demand::holds;

  auto operator<=>(const Term&) const = default;
};
using Terms = std::vector<Term>;

/// With both ends.
struct Range {
  std::uint64_t least = 0;
  std::uint64_t most = unlimited;

  bool is_empty() const { return least > most; }
  bool contains(std::uint64_t number) const { return number >= least && number <= most; }
  void narrow(Range other) { *this = {std::max(least, other.least), std::min(most, other.most)}; }
};

struct Limit {
  const Number* value = nullptr;
  bool is_exclusive = false;
};

struct MemberTerm {
  std::string_view name;
  Term term;
};

struct ItemTerm {
  Range positions;
  Term term;
};

/// It refers to the schema.
struct Rules {
  Types types = type::any;    ///< One of JSON's, or a part of `number`.
  std::vector<NodeId> nodes;  ///< Their own keywords all hold.
  Range size;                 ///< In characters, elements or members.
  Limit minimum;
  Limit maximum;
  std::vector<std::string_view> required;
  std::vector<std::string_view> forbidden;
  std::vector<MemberTerm> member_terms;  ///< Beyond those of the nodes.
  std::vector<ItemTerm> item_terms;
  bool has_exclusions = false;  ///< Some scalars that keep to all this are invalid, and only the validator knows which.

  /// Each returns false if the rules then plainly contradict each other.
  bool add(const Rules& more);
  bool add(const Schema& schema, NodeId id);
};

template <typename List, typename Item>
bool includes(const List& list, const Item& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

/// The size that a node allows for a value of this type.
Range size_range(const Node& node, Types types);

Types type_of(json::Value value);

/// What `properties`, `patternProperties` and `additionalProperties` of one node demand of a member.
void add_member_terms(const Node& node, std::string_view name, Terms& out);

Terms terms_of_member(const Schema& schema, const Rules& rules, std::string_view name);
Terms terms_of_item(const Schema& schema, const Rules& rules, std::uint64_t position);

/// By `propertyNames`.
bool allows_name(const Schema& schema, const Node& node, std::string_view name);

/// Whether the value meets the terms, to validators that check formats and to those that do not.
bool meets(const Schema& schema, const Terms& terms, json::Value value);
bool meets(const Schema& schema, const Terms& terms, std::string_view text);

}  // namespace jostle::schema::make

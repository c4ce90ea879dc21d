#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "json/document.hpp"

namespace jostle::mutate {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// A document read as tables. A map is an object whose members are alike, so that its names are data. Any other
/// object is a record. Records under one name form a group, and their members of one name a field.
struct Outline {
  /// Only so many tokens at the start are read, which bounds the time and memory of all that is inferred.
  static constexpr json::TokenId most_tokens = 1U << 18;

  struct Node {
    json::TokenId parent = json::root;
    json::TokenId holder = json::root;  ///< The record's member that it is, or is in through arrays and maps.
    std::uint32_t field = no_index;     ///< That of the holder.
    std::uint32_t group = no_index;     ///< For a record.
    std::uint32_t size = 0;             ///< For a container.
    bool is_map = false;
  };

  struct Field {
    std::uint32_t group = no_index;  ///< None for the first field, which the root holds.
    std::string_view name;           ///< As it is spelled.
    std::vector<json::TokenId> holders;
    std::vector<json::TokenId> scalars;  ///< The strings and numbers that they hold.
    std::vector<json::TokenId> blanks;   ///< The nulls and empty arrays.
  };

  struct Group {
    std::string_view name;
    json::TokenId first = json::root;
    std::vector<std::uint32_t> fields;
    std::vector<std::uint32_t> alike;  ///< Itself, then other groups that have most of its names.
  };

  std::vector<Node> nodes;
  std::vector<Field> fields;
  std::vector<Group> groups;
  std::vector<json::TokenId> arrays;  ///< A few of each field, none of them empty.

  /// A token that was not read is in no field or group.
  Node at(json::TokenId id) const { return id < nodes.size() ? nodes[id] : Node{}; }
  /// The record that has the value in one of its members.
  json::TokenId record_of(json::TokenId id) const { return at(at(id).holder).parent; }
};

/// It points into the document.
Outline outline_of(const json::Document& document, std::span<const json::TokenId> parents);

/// The first children of a container, so that a wide one costs no more than a narrow one.
std::vector<json::TokenId> first_children(const json::Document& document, json::TokenId container, std::size_t most);

}  // namespace jostle::mutate

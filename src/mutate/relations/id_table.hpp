#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mutate/relations/outline.hpp"

namespace jostle::mutate {

/// Values that can be referred to, each with the JSON text that does so.
struct IdTable {
  struct Entry {
    json::TokenId record = json::root;
    std::string id;
    std::uint32_t parent = no_index;  ///< The entry around it, or else the first that it refers to.
    std::uint32_t uses = 0;
    std::uint32_t children = 0;  ///< The uses that are inside other entries.
  };

  std::vector<Entry> entries;  ///< In source order.
  std::map<std::string, std::uint32_t, std::less<>> by_id;
  std::string missing;  ///< An id that no entry has.

  std::vector<std::uint32_t> roles;   ///< A few entries that differ in what they are to the others.
  std::vector<std::uint32_t> fields;  ///< Some in which one entry refers to another.
  /// By field and entry, the first other entry that refers to it there. Under `no_index`, in any field.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> referrers;

  /// These give `no_index` if there is none.
  std::uint32_t entry_with_id(std::string_view id) const;
  std::uint32_t entry_around(const Outline& outline, json::TokenId value) const;

  /// The entry that reaches this one through so many references, or through as many as there are.
  std::uint32_t referrer_of(std::uint32_t entry, std::uint32_t field, std::uint32_t steps) const;
};

/// The records of a field's members, whose values are the ids.
IdTable table_of_field(const json::Document& document, const Outline& outline, const Outline::Field& field);

/// The children of a container by name or index. With a pointer to the container, by pointer.
IdTable table_of_children(const json::Document& document, const Outline& outline, json::TokenId container,
                          const std::string& pointer = {});

/// The value of a number that is written as up to 15 digits.
std::optional<std::uint64_t> natural_number(std::string_view text);

}  // namespace jostle::mutate

#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "mutate/relations/id_table.hpp"

namespace jostle::mutate {

/// A value that refers to an entry of a table, or a null or empty array where others do.
struct IdUse {
  std::uint32_t table = 0;
  std::uint32_t field = 0;
  std::uint32_t target = no_index;
  std::uint32_t origin = no_index;       ///< The entry that it is in, or that the other end of its edge refers to.
  json::TokenId other_end = json::root;  ///< In a record such as `{"from": "a", "to": "b"}`.
};

/// The ids of a document, and their uses. All of it is a guess from equal values and from names.
struct References {
  std::vector<IdTable> tables;
  std::map<json::TokenId, IdUse> uses;
  std::map<json::TokenId, IdUse> pointers;  ///< By the value that it points at, the first member such as `$ref`.
  std::map<std::uint32_t, std::uint32_t> table_of_ids;    ///< By the field that has the ids.
  std::map<std::uint32_t, std::uint32_t> table_of_group;  ///< The first in which its records refer to each other.
};

References references_of(const json::Document& document, const Outline& outline);

}  // namespace jostle::mutate

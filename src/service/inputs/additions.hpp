#pragma once

#include <optional>
#include <string>
#include <vector>

#include "json/document.hpp"
#include "schema/schema.hpp"

// What an input could have besides what it has. Only a member that is there gets every mutation, and is seen to come
// back.
namespace jostle::service {

struct NewEntry {
  std::string container;            ///< A pointer.
  std::optional<std::string> name;  ///< None for the first element of an empty array.
  std::string value;
  bool is_first = false;  ///< In an array or a map that is empty.

  std::string pointer() const;
};

/// Nothing if the container is gone or has such an entry already. The document is compact JSON.
std::optional<std::string> with_entry(const std::string& document, const NewEntry& entry);

/// The document without a member of its root.
std::string without_member(const json::Document& document, json::TokenId value);

/// The members that the schema names and the document lacks, and an entry for each empty array and map, with ordinary
/// values.
std::vector<NewEntry> entries_of_schema(const schema::Schema& schema, const json::Document& document);

/// The document with one of its objects in another of the forms that the schema allows there, with ordinary values.
std::vector<std::string> other_branches(const schema::Schema& schema, const json::Document& document);

/// The members that the other document has in the same objects.
std::vector<NewEntry> entries_of_example(const json::Document& example, const json::Document& document);

}  // namespace jostle::service

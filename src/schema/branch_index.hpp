#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "schema/schema.hpp"

// A long `oneOf` or `anyOf` is mostly told apart by a `const` or `enum`, of one member or of the value itself. Trying
// every branch for each document would be quadratic, since there is a document for each branch.
namespace jostle::schema {

/// Branches go by their positions in the list. Those that are returned are in that order.
class BranchIndex {
 public:
  /// `hashes` has for each branch the rounded_hash() of the scalars that it allows at the tag, or none if it lists
  /// none.
  BranchIndex(std::optional<std::string> tag, std::vector<std::vector<std::uint64_t>> hashes);

  /// The member that tells the branches apart. Nothing if the value itself does.
  const std::optional<std::string>& tag() const { return tag_; }

  /// The branches that the value may match. Nothing if it lacks the tag, so that any may.
  std::optional<std::vector<std::uint32_t>> candidates(json::Value value) const;

  /// The branches that a value with the tag may match together with this one, and itself. Nothing if any may.
  std::optional<std::vector<std::uint32_t>> rivals(std::size_t branch) const;

 private:
  struct Entry {
    std::uint64_t hash;
    std::uint32_t branch;

    auto operator<=>(const Entry&) const = default;
  };

  std::vector<std::uint32_t> allowing(std::span<const std::uint64_t> hashes) const;

  std::optional<std::string> tag_;
  std::vector<std::vector<std::uint64_t>> hashes_;
  std::vector<Entry> entries_;  ///< Sorted.
  std::vector<std::uint32_t> unlisted_;
};

/// Gives each long list that has a tag its index. The nodes must not change afterwards.
void index_branches(Schema& schema);

}  // namespace jostle::schema

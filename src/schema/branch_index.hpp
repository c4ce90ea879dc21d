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
  struct Branch {
    std::vector<std::uint64_t>
        hashes;  ///< The rounded_hash() of each scalar that it lists for the tag, if it lists any.
    bool takes_only_objects = false;
    bool requires_tag = false;
  };

  BranchIndex(std::optional<std::string> tag, std::vector<Branch> branches);

  /// The member that tells the branches apart. Nothing if the value itself does.
  const std::optional<std::string>& tag() const { return tag_; }

  /// The branches that the value may match.
  std::vector<std::uint32_t> candidates(json::Value value) const;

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
  std::vector<Branch> branches_;
  std::vector<Entry> entries_;  ///< Sorted.
  std::vector<std::uint32_t> unlisted_;
  std::vector<std::uint32_t> for_other_types_;
  std::vector<std::uint32_t> for_untagged_objects_;
};

/// Gives each long list that has a tag its index. The nodes must not change afterwards.
void index_branches(Schema& schema);

}  // namespace jostle::schema

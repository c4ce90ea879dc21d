#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.hpp"

// A long `oneOf` or `anyOf` is mostly told apart by a `const` or `enum`, of one member or of the value itself, or else
// by the names that its branches require. Trying every branch for each document would be quadratic, since there is a
// document for each branch.
namespace jostle::schema {

/// Branches go by their positions in the list. Those that are returned are in that order.
class BranchIndex {
 public:
  struct Branch {
    /// The rounded_hash() of each scalar that it lists for the tag, if it lists any.
    std::vector<std::uint64_t> hashes;
    /// Of the names that it requires, the one that the fewest other branches do, unless many do.
    std::optional<std::string> own_name;
    bool takes_only_objects = false;
    bool requires_tag = false;
  };

  BranchIndex(std::optional<std::string> tag, std::vector<Branch> branches);

  /// The member whose value tells the branches apart, if there is one.
  const std::optional<std::string>& tag() const { return tag_; }

  /// The branches that the value may match.
  std::vector<std::uint32_t> candidates(json::Value value) const;

  /// The branches that a value with the tag may match together with this one, and itself. Nothing if any may.
  std::optional<std::vector<std::uint32_t>> rivals(std::size_t branch) const;

  /// Whether only a few branches lack a name of their own.
  bool are_told_apart_by_names() const;

  /// The branches that an object with no other names than these may match.
  std::vector<std::uint32_t> candidates(std::span<const std::string_view> names) const;

 private:
  struct Entry {
    std::uint64_t hash;
    std::uint32_t branch;

    auto operator<=>(const Entry&) const = default;
  };

  /// The branches that need one of some hashes, and those that need none.
  struct Table {
    std::vector<Entry> entries;  ///< Sorted.
    std::vector<std::uint32_t> unlisted;

    std::vector<std::uint32_t> allowing(std::span<const std::uint64_t> hashes) const;
  };

  std::optional<std::string> tag_;
  std::vector<Branch> branches_;
  Table by_value_;
  Table by_name_;
  std::vector<std::uint32_t> for_other_types_;
  std::vector<std::uint32_t> for_untagged_objects_;
};

/// Gives each long list its index. The nodes must not change afterwards.
void index_branches(Schema& schema);

}  // namespace jostle::schema

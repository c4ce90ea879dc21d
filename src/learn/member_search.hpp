#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "json/document.hpp"
#include "learn/features.hpp"

namespace jostle::learn {

/// Finds out which of many names a program reads in an object. A case adds dozens of them with one value, and where
/// that changes the reply, its parts are tried, down to single names.
class MemberSearch {
 public:
  /// An object of an entry of the pool.
  struct Object {
    std::uint32_t entry;
    json::TokenId token;
  };

  /// Some names of one object, and their value. It has none for the control, which adds a name that means nothing.
  struct Group {
    std::uint32_t target = 0;
    std::uint32_t value = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  /// What came of a group.
  struct Result {
    Response response;
    std::uint64_t kind;   ///< A hash of its features,
    std::uint64_t exact;  ///< and of its bytes.
    bool has_new_code = false;
  };

  /// The likeliest names come first. `inner` has names for the members of the first few, should those be objects.
  /// `usual` is what comes of the entry as it is.
  void add_object(Object object, std::vector<std::string> names, std::vector<std::vector<std::string>> inner,
                  Result usual);

  /// Whether the next group is among the likelier ones.
  bool is_promising() const;

  std::optional<Group> next();
  Object object_of(const Group& group) const { return targets_[group.target].object; }

  /// The members to add, with commas between them. Threads may call it at once.
  std::string members_of(const Group& group) const;

  /// Returns whether the group is one name, and the program has just been seen to read it.
  bool record(const Group& group, Result result);

 private:
  struct Target {
    Object object;
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> inner;
    Result usual;
    Result control{};
    std::set<std::uint32_t> found;
    unsigned splits = 0;
  };

  void record_control(std::uint32_t target, Result result);
  void add_group(Group group, unsigned priority) { waiting_.emplace(priority, group); }

  std::vector<Target> targets_;
  std::multimap<unsigned, Group> waiting_;  ///< The lowest number first, and then the earliest.
};

}  // namespace jostle::learn

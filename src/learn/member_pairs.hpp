#pragma once

#include <map>
#include <string>
#include <vector>

#include "json/edit.hpp"
#include "learn/allowed.hpp"

namespace jostle::learn {

/// Sends members that the fixture lacks together. Each may do nothing alone, as an index does without its list, so no
/// reply leads from one to the other. A case has several, and every two of them meet in some case.
class MemberPairs {
 public:
  /// Both must outlive it.
  MemberPairs(const json::Document& fixture, const Allowed& allowed) : fixture_(&fixture), allowed_(&allowed) {}

  /// For a document that the program has accepted, and whose new member it reads. Returns the edits of the fixture that
  /// give that member with each earlier one, or none if the member is not all that differs.
  std::vector<json::Edits> add(const json::Document& variant);

 private:
  struct Member {
    json::TokenId object;
    std::string name;
    std::string value;

    bool is_at_place_of(const Member& other) const { return object == other.object && name == other.name; }
    bool operator==(const Member&) const = default;
  };
  using Group = std::vector<const Member*>;

  std::vector<Group> groups_with(const Member& member) const;
  json::Edits edits_of(const Group& group);
  const std::vector<json::TokenId>& records_like(json::TokenId object);

  const json::Document* fixture_;
  const Allowed* allowed_;
  std::vector<Member> members_;
  std::map<json::TokenId, std::vector<json::TokenId>> records_;
};

}  // namespace jostle::learn

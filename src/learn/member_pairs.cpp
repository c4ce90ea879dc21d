#include "learn/member_pairs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "json/pattern.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "learn/difference.hpp"
#include "learn/splices.hpp"

namespace jostle::learn {
namespace {

constexpr std::size_t most_paired_members = 384;
constexpr std::size_t longest_paired_value = 200;
constexpr std::size_t most_like_records = 4;

/// More would take fewer cases, but one member that is refused spoils the others.
constexpr std::size_t members_in_a_case = 9;

/// The value, and the one of its kind that a first index or its list would have.
std::vector<std::string> values_like(const json::Document& document, json::TokenId value) {
  std::vector<std::string> texts;
  if (document.span(value).size() <= longest_paired_value) texts.emplace_back(document.text(value));
  if (document.kind(value) == json::Kind::number) texts.emplace_back("0");
  if (document.text(value).starts_with("[{")) texts.emplace_back("[{}]");
  return texts;
}

}  // namespace

std::vector<json::Edits> MemberPairs::add(const json::Document& variant) {
  const std::vector<Difference> changes = differences(*fixture_, variant);
  if (changes.size() != 1) return {};
  const Difference& change = changes.front();
  if (change.kind != Difference::Kind::added || !variant.is_member(change.theirs)) return {};
  std::vector<json::Edits> cases;
  for (std::string& value : values_like(variant, change.theirs)) {
    Member member{records_like(change.ours).front(), json::unescape(variant.content(change.theirs - 1)),
                  std::move(value)};
    if (members_.size() == most_paired_members || std::ranges::count(members_, member) > 0) continue;
    for (const Group& group : groups_with(member)) cases.push_back(edits_of(group));
    members_.push_back(std::move(member));
  }
  return cases;
}

/// Each earlier member is in one, unless it is another value for this one.
std::vector<MemberPairs::Group> MemberPairs::groups_with(const Member& member) const {
  std::vector<Group> groups;
  for (const Member& earlier : members_) {
    if (earlier.is_at_place_of(member)) continue;
    const auto room = std::ranges::find_if(groups, [&](const Group& group) {
      return group.size() < members_in_a_case &&
             std::ranges::none_of(group, [&](const Member* held) { return held->is_at_place_of(earlier); });
    });
    (room != groups.end() ? *room : groups.emplace_back(Group{&member})).push_back(&earlier);
  }
  return groups;
}

json::Edits MemberPairs::edits_of(const Group& group) {
  std::map<json::TokenId, std::vector<std::string>> gains;
  for (const Member* member : group) {
    for (const json::TokenId record : records_like(member->object)) {
      const auto is_spared = [&] {
        return allowed_->spares(json::parse_pointer(json::pointer_to(*fixture_, record)), member->name);
      };
      if (!fixture_->member(record, member->name) && !is_spared())
        gains[record].push_back(member_text(member->name, member->value));
    }
  }
  json::Edits edits;
  for (const auto& [record, entries] : gains) edits.emplace_back(appending(*fixture_, record, joined(entries, ",")));
  return edits;
}

/// The first few of its shape. Members are searched for in the first, but may matter only in one that has others too.
const std::vector<json::TokenId>& MemberPairs::records_like(json::TokenId object) {
  const auto [known, is_new] = records_.try_emplace(object);
  std::vector<json::TokenId>& records = known->second;
  if (!is_new) return records;
  const mutate::Places places = allowed_->places_in(*fixture_);
  const std::string shape = json::shape_of(*fixture_, fixture_->parents(), object);
  for (const json::TokenId id : json::Pattern(shape).find_all(*fixture_)) {
    if (records.size() < most_like_records && places[id] && fixture_->kind(id) == json::Kind::object)
      records.push_back(id);
  }
  if (records.empty()) records.push_back(object);
  return records;
}

}  // namespace jostle::learn

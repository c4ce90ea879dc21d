#include "finding/replies.hpp"

#include <algorithm>

#include "crash/crash.hpp"

namespace jostle::finding {
namespace {

constexpr std::size_t most_reply_groups = 100;

}  // namespace

void add_replies(std::vector<ReplyGroup>& groups, ReplyGroup more) {
  const auto group_with = [&](const std::string& wording) {
    return std::ranges::find_if(groups, [&](const ReplyGroup& group) {
      return group.kind == more.kind && crash::wording_of(group.text) == wording;
    });
  };
  std::string wording = crash::wording_of(more.text);
  auto group = group_with(wording);
  if (group == groups.end() && groups.size() >= most_reply_groups) {
    wording = more.text = "in other words";
    group = group_with(wording);
  }
  if (group == groups.end()) {
    groups.push_back(std::move(more));
  } else {
    group->count += more.count;
    if (group->text != more.text) group->text = std::move(wording);
  }
  std::ranges::stable_sort(groups, std::greater(), &ReplyGroup::count);
}

}  // namespace jostle::finding

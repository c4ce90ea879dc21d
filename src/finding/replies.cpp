#include "finding/replies.hpp"

#include <algorithm>

#include "crash/crash.hpp"

namespace jostle::finding {
namespace {

/// Its example then shows only one of them, which need not be the one that gets the reply.
bool is_of_several_mutations(const ReplyGroup& group) { return group.family.find('+') != std::string::npos; }

}  // namespace

std::string wording_of(std::string_view kind, std::string_view text) {
  const std::size_t line = text.find(": ");
  // A crash's signature has no values, and the status before the line is none.
  if (kind == "crashed" || line == std::string_view::npos) return std::string(text);
  return std::string(text.substr(0, line + 2)).append(crash::wording_of(text.substr(line + 2)));
}

void add_replies(std::vector<ReplyGroup>& groups, ReplyGroup more) {
  const auto group_with = [&](const std::string& wording) {
    return std::ranges::find_if(groups, [&](const ReplyGroup& group) {
      return group.kind == more.kind && wording_of(group.kind, group.text) == wording;
    });
  };
  std::string wording = wording_of(more.kind, more.text);
  auto group = group_with(wording);
  if (group == groups.end() && groups.size() >= most_reply_groups) {
    wording = more.text = other_wordings;
    group = group_with(wording);
  }
  if (group == groups.end()) {
    groups.push_back(std::move(more));
  } else {
    group->count += more.count;
    if (group->text != more.text) group->text = std::move(wording);
    if (is_of_several_mutations(*group) && !is_of_several_mutations(more)) {
      group->family = std::move(more.family);
      group->example = std::move(more.example);
    }
  }
  std::ranges::stable_sort(groups, std::greater(), &ReplyGroup::count);
}

}  // namespace jostle::finding

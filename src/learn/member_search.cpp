#include "learn/member_search.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "learn/splices.hpp"

namespace jostle::learn {
namespace {

constexpr std::uint32_t group_size = 64;

/// Each round of splitting takes a generation, so it is into more than two parts.
constexpr std::uint32_t parts_of_a_group = 8;

/// A reply that changes with any member would otherwise have every name tried alone.
constexpr unsigned most_splits_for_an_object = 96;

/// Where a program refuses unknown members, one would spoil the others.
constexpr std::uint32_t names_tried_alone = 12;

constexpr std::size_t names_in_a_value = 16;
constexpr unsigned last_promising_priority = 8;

/// A value, or one that is made of members with the likeliest names.
struct Value {
  std::string_view text;
  std::string_view open;
  std::string_view close;
};

/// Many faults are two levels down, in a member of a member that the fixture lacks.
constexpr auto values =
    std::to_array<Value>({{"true"}, {"1"}, {R"("a string")"}, {"1", "{", "}"}, {"null"}, {"[0]", "[{", "}]"}});

std::string members_with(std::span<const std::string> names, std::string_view value) {
  std::string text;
  for (const std::string& name : names) text.append(text.empty() ? "" : ",").append(member_text(name, value));
  return text;
}

unsigned round_of(const MemberSearch::Group& group) { return group.begin / group_size; }

}  // namespace

void MemberSearch::add_object(Object object, std::vector<std::string> names,
                              std::vector<std::vector<std::string>> inner, Result usual) {
  if (names.empty()) return;
  add_group({.target = static_cast<std::uint32_t>(targets_.size())}, 0);
  targets_.push_back({object, std::move(names), std::move(inner), usual});
}

bool MemberSearch::is_promising() const {
  return !waiting_.empty() && waiting_.begin()->first <= last_promising_priority;
}

std::optional<MemberSearch::Group> MemberSearch::next() {
  while (!waiting_.empty()) {
    const Group group = waiting_.extract(waiting_.begin()).mapped();
    if (group.end - group.begin != 1 || !targets_[group.target].found.contains(group.begin)) return group;
  }
  return std::nullopt;
}

std::string MemberSearch::members_of(const Group& group) const {
  if (group.begin == group.end) return R"("jostleUnknown":1)";
  const Target& target = targets_[group.target];
  const Value& value = values.at(group.value);
  std::string text;
  for (std::size_t i = group.begin; i < group.end; ++i) {
    text.append(text.empty() ? "" : ",").append(member_text(target.names[i], value.open));
    // Without names of its own, those that are ranked with it will do.
    const auto near = std::span(target.names).subspan(i - (i % names_in_a_value));
    const std::span inner =
        i < target.inner.size() ? std::span(target.inner[i]) : near.first(std::min(near.size(), names_in_a_value));
    text.append(value.open.empty() ? std::string(value.text) : members_with(inner, value.text)).append(value.close);
  }
  return text;
}

void MemberSearch::record_control(std::uint32_t target, Result result) {
  targets_[target].control = result;
  const auto count = static_cast<std::uint32_t>(targets_[target].names.size());
  if (result.response != targets_[target].usual.response) {
    for (std::uint32_t name = 0; name < std::min(count, names_tried_alone); ++name)
      add_group({target, 0, name, name + 1}, last_promising_priority);
    return;
  }
  for (std::uint32_t begin = 0; begin < count; begin += group_size) {
    for (std::uint32_t value = 0; value < values.size(); ++value) {
      const Group group{target, value, begin, std::min(count, begin + group_size)};
      // The large cases wait a round.
      add_group(group, 1 + (2 * round_of(group)) + (values.at(value).open.empty() ? 0 : 2));
    }
  }
}

bool MemberSearch::record(const Group& group, Result result) {
  Target& target = targets_[group.target];
  if (group.begin == group.end) {
    record_control(group.target, result);
    return false;
  }
  // If an unknown member changes nothing at all, any change is a name's doing.
  const bool is_exact = target.control.exact == target.usual.exact;
  const bool is_as_control = is_exact ? result.exact == target.control.exact : result.kind == target.control.kind;
  if (is_as_control && !result.has_new_code) return false;
  const std::uint32_t size = group.end - group.begin;
  if (size == 1) return target.found.insert(group.begin).second;
  if (++target.splits > most_splits_for_an_object) return false;
  // A refusal hides what the other names would do. A crash is a finding already.
  const bool is_last_split = size <= parts_of_a_group;
  const unsigned delay = is_last_split || result.response == Response::refused ? 0 : 2;
  const std::uint32_t step = (size + parts_of_a_group - 1) / parts_of_a_group;
  for (std::uint32_t begin = group.begin; begin < group.end; begin += step) {
    add_group({group.target, group.value, begin, std::min(group.end, begin + step)},
              2 + (2 * round_of(group)) + delay + (2 * group.value));
  }
  return false;
}

}  // namespace jostle::learn

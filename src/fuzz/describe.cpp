#include "fuzz/describe.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/prefix.hpp"
#include "finding/change.hpp"
#include "json/pointer.hpp"

namespace jostle::fuzzing {
namespace {

using mutate::Action;
using mutate::Mutation;

constexpr std::size_t shown_bytes = 48;

std::string start_of(std::string_view text) { return excerpt(text, 0, shown_bytes); }

finding::Change shown_change(const json::Document& document, const Mutation& mutation) {
  const std::string_view text = mutation.text;
  switch (mutation.action()) {
    case Action::replace:
    case Action::rename: {
      const std::string_view old = document.text(mutation.span);
      const std::size_t at = common_prefix(old, text);
      return {.before = excerpt(old, at, shown_bytes), .after = excerpt(text, at, shown_bytes)};
    }
    case Action::remove: return {.before = start_of(document.text(mutation.token)), .after = "(removed)"};
    case Action::duplicate: return {.before = start_of(document.text(mutation.token)), .after = "(twice)"};
    case Action::append:
    case Action::add: return {.before = "(added)", .after = start_of(text.substr(text.starts_with(',') ? 1 : 0))};
    case Action::reorder: return {.remark = "its members are reversed"};
    case Action::corrupt: break;
  }
  return finding::change_of(document, {mutation.span, mutation.text});
}

}  // namespace

std::string family_of(std::span<const Mutation> mutations) {
  std::vector<std::string> names;
  for (const Mutation& mutation : mutations) names.emplace_back(mutation.mutagen->name);
  std::ranges::sort(names);
  return joined(names, "+");
}

unsigned oddity_of(const Mutation& mutation) {
  if (mutation.mutagen->validity() != mutate::Validity::valid)
    return visible(start_of(mutation.text)) == start_of(mutation.text) ? oddity::printable_corruption
                                                                       : oddity::unprintable_corruption;
  if (mutation.mutagen->name == "valid-format") return oddity::valid_format;
  if (mutation.text.size() > shown_bytes) return oddity::long_value;
  if (mutation.mutagen->set == "classic") return oddity::classic;
  return mutation.text.size() <= 2 ? oddity::tiny_value : oddity::other_value;
}

finding::Change describe_mutation(const json::Document& document, const Mutation& mutation) {
  finding::Change change = shown_change(document, mutation);
  change.pointer = json::pointer_to(document, mutation.token);
  if (mutation.action() == Action::rename) change.remark = "the member's name";
  if (mutation.text.size() <= shown_bytes || !change.remark.empty()) return change;
  const std::size_t arrays = mutation.text.find_first_not_of('[');
  change.remark =
      arrays > shown_bytes / 2 ? formatted("{} deep", counted(arrays, "array")) : counted(mutation.text.size(), "byte");
  return change;
}

}  // namespace jostle::fuzzing

#include "report/html/marks.hpp"

#include <algorithm>

#include "base/letters.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "report/redact.hpp"
#include "store/abridge.hpp"

namespace jostle::report::html {
namespace {

bool is_of_word(char letter) {
  return is_letter(letter) || is_digit(letter) || letter == '.' || letter == '-' || letter == '+';
}

/// Whole numbers and words, since `21.0` beside `21` is easier to see than `.0` beside nothing.
void add_difference(MarkPair& marks, std::string_view before, std::string_view after, std::array<std::size_t, 2> at) {
  if (before == after) return;
  const store::SplitTexts parts = store::split_at_difference(before, after);
  const auto starts_in_word = [](std::string_view text) { return !text.empty() && is_of_word(text.front()); };
  const auto ends_in_word = [](std::string_view text) { return !text.empty() && is_of_word(text.back()); };
  std::size_t lead = parts.lead.size();
  std::size_t trail = parts.trail.size();
  if (starts_in_word(parts.before) || starts_in_word(parts.after)) {
    while (ends_in_word(before.substr(0, lead))) --lead;
  }
  if (ends_in_word(parts.before) || ends_in_word(parts.after)) {
    while (starts_in_word(before.substr(before.size() - trail))) --trail;
  }
  marks[0].push_back({at[0] + lead, at[0] + before.size() - trail});
  marks[1].push_back({at[1] + lead, at[1] + after.size() - trail});
}

std::string_view line_from(std::string_view text, std::size_t begin) {
  return text.substr(begin, text.find('\n', begin) - begin);
}

/// Line by line where the lines pair up, so that what lies between two edits stays plain.
MarkPair differences(std::string_view before, std::string_view after) {
  MarkPair marks;
  if (std::ranges::count(before, '\n') != std::ranges::count(after, '\n')) {
    add_difference(marks, before, after, {0, 0});
    return marks;
  }
  for (std::array<std::size_t, 2> at{}; at[0] <= before.size();) {
    const std::string_view left = line_from(before, at[0]);
    const std::string_view right = line_from(after, at[1]);
    add_difference(marks, left, right, at);
    at = {at[0] + left.size() + 1, at[1] + right.size() + 1};
  }
  return marks;
}

/// The value at the pointer if it is the one meant, or else the only place that has its text.
Marks value_in(std::string_view output, const std::string& pointer, const std::optional<std::string>& value) {
  if (!value || value->empty()) return {};
  if (const auto document = json::try_parse(std::string(output)).document) {
    const auto token = json::resolve(*document, json::parse_pointer(pointer));
    const bool is_excerpt = value->starts_with("...") || value->ends_with("...");
    if (token && (is_excerpt || document->text(*token) == *value))
      return {{document->span(*token).begin, document->span(*token).end}};
  }
  const std::size_t at = output.find(*value);
  if (at == std::string_view::npos || at != output.rfind(*value)) return {};
  return {{at, at + value->size()}};
}

}  // namespace

MarkPair input_marks(const finding::Finding& finding) {
  const json::Input& input = finding.input;
  if (finding.baseline.empty() || is_redacted(finding.baseline)) return {};
  MarkPair marks = differences(finding.baseline, input.bytes);
  // A cut's offset means nothing in an abridged text.
  if (store::has_gap(input.bytes)) return marks;
  for (const std::size_t cut : input.cuts) {
    const auto next = std::ranges::lower_bound(marks[1], cut, {}, &Mark::end);
    if (cut <= input.bytes.size() && (next == marks[1].end() || next->begin > cut)) marks[1].insert(next, {cut, cut});
  }
  return marks;
}

MarkPair output_marks(std::string_view before, std::string_view after, const compare::Mismatch& mismatch) {
  if (is_redacted(before) || is_redacted(after)) return {};
  if (!mismatch.pointer) return differences(before, after);
  return {value_in(before, *mismatch.pointer, mismatch.before), value_in(after, *mismatch.pointer, mismatch.after)};
}

}  // namespace jostle::report::html

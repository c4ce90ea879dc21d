#include "compare/lines.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/format.hpp"
#include "base/prefix.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"

namespace jostle::compare {
namespace {

struct Line {
  std::string_view text;
  std::size_t number;
};

/// The lines that one side has more often than the other, in their order.
struct Surplus {
  std::vector<Line> before;
  std::vector<Line> after;

  bool empty() const { return before.empty() && after.empty(); }
};

std::vector<Line> sorted_lines(std::string_view text) {
  std::vector<Line> lines;
  for (const std::string_view line : lines_of(text)) lines.push_back({line, lines.size() + 1});
  std::ranges::sort(lines, {}, [](const Line& line) { return std::pair(line.text, line.number); });
  return lines;
}

std::vector<Line> only_in(const std::vector<Line>& ours, const std::vector<Line>& theirs) {
  std::vector<Line> lines;
  std::ranges::set_difference(ours, theirs, std::back_inserter(lines), {}, &Line::text, &Line::text);
  std::ranges::sort(lines, {}, &Line::number);
  return lines;
}

Surplus surplus_lines(std::string_view before, std::string_view after) {
  const std::vector<Line> ours = sorted_lines(before);
  const std::vector<Line> theirs = sorted_lines(after);
  return {only_in(ours, theirs), only_in(theirs, ours)};
}

std::optional<std::string_view> line_from(std::string_view text, std::size_t start, bool with_line_feed) {
  if (start == text.size()) return std::nullopt;
  const std::size_t end = std::min(text.find('\n', start), text.size());
  return text.substr(start, end - start + (with_line_feed ? 1 : 0));
}

std::string line_name(std::size_t number) { return formatted("line {}", number); }

void add_changed_lines(std::string_view before, std::string_view after, std::set<std::size_t>& numbers) {
  const std::vector<std::string_view> ours = lines_of(before);
  const std::vector<std::string_view> theirs = lines_of(after);
  const std::size_t count = std::max(ours.size(), theirs.size());
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= ours.size() || i >= theirs.size() || ours[i] != theirs[i]) numbers.insert(i + 1);
  }
  if (before.ends_with('\n') != after.ends_with('\n')) numbers.insert(count);
}

}  // namespace

Mismatch mismatch_between(std::optional<std::string_view> before, std::optional<std::string_view> after) {
  constexpr std::size_t width = 200;
  const std::size_t offset = common_prefix(before.value_or(""), after.value_or(""));
  // Both start at the same byte, so that the excerpts first differ where the texts do.
  const bool is_long = std::max(before.value_or("").size(), after.value_or("").size()) > width;
  std::size_t begin = is_long ? offset - std::min(offset, width / 3) : 0;
  for (int i = 0; i < 3 && begin > 0 && is_continuation((*before)[begin]); ++i) --begin;
  const auto cut = [begin](std::string_view text) {
    return (begin > 0 ? "..." : "") + excerpt(text.substr(begin), 0, width);
  };
  Mismatch mismatch;
  if (before) mismatch.before = cut(*before);
  if (after) mismatch.after = cut(*after);
  return mismatch;
}

std::optional<Mismatch> compare_lines(std::string_view before, std::string_view after) {
  if (before == after) return std::nullopt;
  const std::string_view common = before.substr(0, common_prefix(before, after));
  const std::size_t start = common.rfind('\n') + 1;  // 0 on the first line.
  const bool only_line_feed = line_from(before, start, false) == line_from(after, start, false);
  Mismatch mismatch =
      mismatch_between(line_from(before, start, only_line_feed), line_from(after, start, only_line_feed));
  mismatch.place = line_name(static_cast<std::size_t>(std::ranges::count(common, '\n')) + 1);
  if (!only_line_feed && surplus_lines(before, after).empty()) mismatch.settled_by = {"--output", "unordered-lines"};
  return mismatch;
}

std::optional<Mismatch> compare_unordered_lines(std::string_view before, std::string_view after) {
  const Surplus surplus = surplus_lines(before, after);
  if (surplus.empty()) return std::nullopt;
  const auto first = [](const std::vector<Line>& lines) {
    return lines.empty() ? std::nullopt : std::optional(lines.front().text);
  };
  Mismatch mismatch = mismatch_between(first(surplus.before), first(surplus.after));
  mismatch.place = line_name((surplus.before.empty() ? surplus.after : surplus.before).front().number);
  return mismatch;
}

Comparison::Instability settle_lines(OutputKind kind, std::span<const Result> runs) {
  std::set<std::size_t> numbers;
  bool only_order = true;
  for (const Result& run : runs.subspan(1)) {
    const Surplus surplus = surplus_lines(runs.front().text, run.text);
    only_order = only_order && surplus.empty();
    if (kind == OutputKind::text) {
      add_changed_lines(runs.front().text, run.text, numbers);
    } else {
      for (const Line& line : surplus.before.empty() ? surplus.after : surplus.before) numbers.insert(line.number);
    }
  }
  Comparison::Instability instability;
  std::ranges::transform(numbers, std::back_inserter(instability.places), line_name);
  if (only_order) instability.flags = {"--output", "unordered-lines"};
  return instability;
}

}  // namespace jostle::compare

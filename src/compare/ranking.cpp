#include "compare/ranking.hpp"

#include <algorithm>

#include "compare/tolerance.hpp"

namespace jostle::compare {
namespace {

/// A number with a tolerance, somewhere in an element.
struct InexactNumber {
  std::uint64_t field;  ///< A hash of the way to it. Only numbers of one field can be partners.
  json::Decimal value;
  const json::Decimal* tolerance;
  std::size_t side;
  Ranked* element;
};

void collect_inexact_numbers(const View& view, std::size_t side, Ranked& element, std::vector<InexactNumber>& numbers) {
  const json::Document& document = view.document();
  std::vector<std::pair<TokenId, std::uint64_t>> pending{{element.id, element.key}};
  while (!pending.empty()) {
    const auto [id, field] = pending.back();
    pending.pop_back();
    if (const json::Decimal* const tolerance = view.tolerance(id)) {
      numbers.push_back({field, json::to_decimal(document.text(id)), tolerance, side, &element});
    }
    if (!document[id].is_container()) continue;
    std::size_t index = 0;
    for (const TokenId child : document.children(id)) {
      if (!view.is_ignored(child))
        pending.emplace_back(child, json::combined(field, view.step_hash(id, child, index++)));
    }
  }
}

bool precedes(const InexactNumber& a, const InexactNumber& b) {
  return a.field != b.field ? a.field < b.field : compare_numbers(a.value, b.value) < 0;
}

bool are_close(const InexactNumber* a, const InexactNumber* b) {
  return a->field == b->field && within(a->value, b->value, *a->tolerance);
}

}  // namespace

Ranking rank_elements(const View& left, TokenId left_array, const View& right, TokenId right_array) {
  Ranking ranking{};
  std::vector<InexactNumber> numbers;
  const auto list = [&](std::size_t side, const View& view, TokenId array) {
    std::vector<Ranked>& elements = ranking.sides.at(side);
    for (const TokenId id : view.children(array)) elements.push_back({view.hash(id), 0, id});
    if (!view.has_tolerances()) return;
    for (Ranked& element : elements) collect_inexact_numbers(view, side, element, numbers);
  };
  list(0, left, left_array);
  list(1, right, right_array);
  std::ranges::sort(numbers, precedes);

  // No partners lie across a gap wider than the tolerance, so the runs between such gaps refine the keys.
  std::array<std::vector<const InexactNumber*>, 2> sorted;
  std::uint64_t run = 0;
  std::uint64_t rank = 0;
  const InexactNumber* previous = nullptr;
  for (const InexactNumber& number : numbers) {
    if (previous != nullptr && precedes(*previous, number)) {
      ++rank;
      if (!are_close(previous, &number)) ++run;
    }
    number.element->key += json::combined(number.field, run);
    number.element->rank += rank;
    sorted.at(number.side).push_back(&number);
    previous = &number;
  }
  ranking.numbers_fit = std::ranges::equal(sorted[0], sorted[1], are_close);
  for (std::vector<Ranked>& elements : ranking.sides) std::ranges::sort(elements);
  return ranking;
}

}  // namespace jostle::compare

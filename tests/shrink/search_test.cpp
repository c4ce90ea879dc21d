#include "shrink/search.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "json/parse.hpp"
#include "shrink/text.hpp"

namespace jostle::shrink {
namespace {

using testing::ElementsAre;
using Numbers = std::vector<int>;

Numbers up_to(int count) {
  Numbers numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

bool has(std::span<const int> numbers, int number) { return std::ranges::count(numbers, number) > 0; }

TEST(Search, FindsTheFewItemsThatAreNeededTogether) {
  int tries = 0;
  const auto fails = [&](const Numbers& some) { return ++tries, has(some, 17) && has(some, 900); };
  EXPECT_THAT(needed_items(up_to(1000), fails, 4), ElementsAre(17, 900));
  EXPECT_LE(tries, 22);
}

TEST(Search, DropsAnItemThatOnlyAnotherMadeNecessary) {
  const auto fails = [](const Numbers& some) { return has(some, 2) && (has(some, 0) || !has(some, 1)); };
  EXPECT_THAT(without_needless(up_to(3), fails), ElementsAre(2));
}

TEST(Search, VisitsEachFailingGroupFromTheLast) {
  const Numbers items = up_to(16);
  const auto fails = [](std::span<const int> some) { return has(some, 1) || (has(some, 9) && has(some, 10)); };
  std::vector<Numbers> groups;
  visit_failing_groups(std::span(items), fails, [&](std::span<const int> group) {
    groups.emplace_back(group.begin(), group.end());
    return true;
  });
  EXPECT_THAT(groups, ElementsAre(Numbers{8, 9, 10, 11}, Numbers{1}));
}

TEST(Search, ATextIsShrunkAsFarAsTheBudgetAllows) {
  const auto shrunk = [](std::uint64_t tries) {
    Budget budget(tries);
    const auto fails = [&](const std::string& text) { return budget.spend() && text.find('7') != std::string::npos; };
    return shortest_text({json::parse(R"({"a":[1,2,376],"b":null})", "text"), {}}, fails, budget);
  };
  EXPECT_EQ(shrunk(0), R"({"a":[1,2,376],"b":null})");
  EXPECT_EQ(shrunk(100), "7");
}

}  // namespace

}  // namespace jostle::shrink

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/hash.hpp"
#include "jostle/mutate.hpp"

namespace jostle {
namespace {

using Texts = std::multiset<std::string>;

constexpr std::string_view example = R"({"x":"hello","y":[1,2,3]})";

Texts all(std::string_view json, const Mutagen& mutagen, std::uint64_t seed = 0) {
  Texts texts;
  for (const auto text : mutants(json, {.count = all_mutants, .seed = seed, .mutagen = mutagen})) texts.emplace(text);
  return texts;
}

Mutagen always(const std::string& text) {
  return Mutagen([text](const Element&) { return std::vector{text}; });
}

static_assert(std::input_iterator<Mutants::Iterator>);

TEST(Mutants, ClassicGivesSeventyForTheExample) { EXPECT_EQ(all(example, Mutagen("classic")).size(), 70U); }

TEST(Mutants, AreEquallyLikelyHoweverManyMutationsGiveThem) {
  // Six removals give one mutant here, and two mutagens each give [] and a longer run.
  const std::string json = "[[99,99.0,99,99,99,9.9e1],[null]]";
  const Mutagen mutagen("remove,empty-array,duplicate-element,append");
  const Texts possible = all(json, mutagen);
  ASSERT_EQ(possible.size(), 39U);
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; seed < std::uint64_t{39} * 300; ++seed) {
    for (const auto text : mutants(json, {.count = 1, .seed = seed, .mutagen = mutagen})) ++counts[std::string(text)];
  }
  double chi_squared = 0;
  for (const std::string& text : possible) chi_squared += (counts[text] - 300.0) * (counts[text] - 300.0) / 300;
  EXPECT_LT(chi_squared, 70.7);  // The 99.9th percentile for 38 degrees of freedom.
}

TEST(Mutants, AreTheSameWithEveryCompiler) {
  const auto digest = [](const Mutagen& mutagen) {
    std::uint64_t sum = 0;
    for (const auto text : mutants(example, {.count = 200, .seed = 7, .mutagen = mutagen})) sum = hash(text, sum);
    return sum;
  };
  EXPECT_EQ(digest(Mutagen("classic")), 8487282938475016787U);
  EXPECT_EQ(digest(Mutagen("all")), 14947191183498003665U);
  EXPECT_EQ(digest(Mutagen("classic").with_probability(0.5).repeated(2)), 9765113165430833004U);
}

TEST(Mutants, KeepTheLayoutAndOutliveTheirArguments) {
  Mutants range = mutants(std::string("[ 1 ,\n 2 ]\n"), {.mutagen = Mutagen("zero").at("/1")});
  EXPECT_EQ(*range.begin(), "[ 1 ,\n 0 ]\n");
  EXPECT_TRUE(++range.begin() == range.end());
}

TEST(Mutants, CanBeEncoded) {
  Mutants range = mutants("1", {.mutagen = Mutagen("zero"), .encoding = Encoding::utf16be});
  EXPECT_EQ(*range.begin(), (std::string{'\0', '0'}));
}

TEST(Mutagen, OfTheUserSeesEachValueWithItsPointer) {
  std::string seen;
  const Mutagen spy([&](const Element& element) {
    seen.append(element.pointer).append("=").append(element.json).append(" ");
    return std::vector<std::string>{};
  });
  EXPECT_EQ(all(R"({"a/b":[1,{}],"c":2})", spy), Texts{});
  EXPECT_EQ(seen, R"(={"a/b":[1,{}],"c":2} /a~1b=[1,{}] /a~1b/0=1 /a~1b/1={} /c=2 )");
}

TEST(Mutagen, CombinesWithoutRepeats) {
  const Mutagen zero("zero");
  EXPECT_EQ(all("[1,2]", zero + zero.at("/0") + always(" 0.0 ")), (Texts{"0.0", "[0,2]", "[1,0]"}));
}

TEST(Mutagen, IsLimitedByPatternPredicateOrName) {
  const Mutagen zero("zero");
  EXPECT_EQ(all("[[1,2],3]", zero.at("/0").except("/*/1")), Texts{"[[0,2],3]"});
  EXPECT_EQ(all("[[1,2],3]", zero.at("/0").at("/1")), Texts{});
  EXPECT_EQ(all("[1,2]", zero.where([](const Element& element) { return element.json == "2"; })), Texts{"[1,0]"});
  EXPECT_EQ(all("1", Mutagen("zero,negate").without("zero")), Texts{"-1"});
}

TEST(Mutagen, AppliesWithItsProbability) {
  std::size_t count = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed)
    count += all("1", Mutagen("zero").with_probability(0.2), seed).size();
  EXPECT_NEAR(static_cast<double>(count), 200, 40);
}

TEST(Mutagen, InAChainWorksOnTheResultOfTheStepBefore) {
  EXPECT_EQ(all("1", Mutagen("negate").then(Mutagen("number-to-string"))), Texts{R"("-1")"});
  EXPECT_EQ(all("[1,2,3]", Mutagen("remove").repeated(2)), (Texts{"[1]", "[2]", "[3]"}));
  EXPECT_EQ(all("1", Mutagen("negate").repeated(2)), Texts{});
  EXPECT_EQ(all("5", Mutagen("zero") + Mutagen("off-by-one").repeated(2)), (Texts{"0", "3", "7"}));
}

TEST(Mutagen, RefusesMistakes) {
  EXPECT_THROW(mutants("[1,]"), Error);
  EXPECT_THROW(Mutagen("clasic"), Error);
  EXPECT_THROW(Mutagen("zero").at("x"), Error);
  EXPECT_THROW(Mutagen("zero").with_probability(1.5), Error);
  EXPECT_THROW(Mutagen("zero").repeated(0), Error);
  EXPECT_THROW(Mutagen("zero").repeated(SIZE_MAX), Error);
  EXPECT_THROW(Mutagen("zero").where(nullptr), Error);
  EXPECT_THROW(Mutagen(std::function<std::vector<std::string>(const Element&)>()), Error);
  EXPECT_THROW(Mutagen("truncate").then(Mutagen("zero")), Error);
  EXPECT_THROW(all("1", always("nope")), Error);
}

}  // namespace
}  // namespace jostle

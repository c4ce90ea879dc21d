#include "learn/difference.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "jostle/mutate.hpp"
#include "json/compare.hpp"
#include "json/parse.hpp"

namespace jostle::learn {
namespace {

constexpr std::string_view original_text =
    R"({ "a": [1, 2, {"b": null}], "c": {}, "d": [ ], "e": {"f": "g", "h": [true]} })";

std::string with_differences(std::string_view variant_text, const std::vector<std::size_t>& chosen) {
  const json::Document original = json::parse(std::string(original_text), "");
  const json::Document variant = json::parse(std::string(variant_text), "");
  const std::vector<Difference> all = differences(original, variant);
  std::vector<Difference> some;
  some.reserve(chosen.size());
  for (const std::size_t index : chosen) some.push_back(all.at(index));
  return json::render(original, edits_for(original, variant, some)).bytes;
}

TEST(Differences, EachCanBeMadeAloneAndLeavesTheOtherBytes) {
  constexpr std::string_view variant = R"({"a":[1,{"b":0}],"c":{"x":1},"d":[],"e":{"f":"g","h":[true]}})";
  EXPECT_EQ(with_differences(variant, {2}),
            R"({ "a": [1, 2, {"b": null}], "c": {"x":1}, "d": [ ], "e": {"f": "g", "h": [true]} })");
  EXPECT_EQ(with_differences(variant, {}), original_text);
}

TEST(Differences, AllGiveTheVariantAndAnyChoiceGivesJson) {
  const json::Document original = json::parse(std::string(original_text), "");
  const MutateOptions options{
      .count = 600, .seed = 1, .mutagen = Mutagen("classic,types,duplicate-element").repeated(4)};
  Random random(1);
  for (const std::string_view text : mutants(original_text, options)) {
    const json::Document variant = json::parse(std::string(text), "");
    std::vector<Difference> chosen = differences(original, variant);
    const auto made = [&] {
      return json::try_parse(json::render(original, edits_for(original, variant, chosen)).bytes);
    };
    const std::optional<json::Document> whole = made().document;
    ASSERT_TRUE(whole && !json::first_difference({&*whole}, {&variant})) << text;
    std::erase_if(chosen, [&](const Difference&) { return random.below(2) == 0; });
    ASSERT_TRUE(made().document) << text;
  }
}

}  // namespace
}  // namespace jostle::learn

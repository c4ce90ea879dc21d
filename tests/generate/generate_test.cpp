#include "jostle/generate.hpp"

#include <gtest/gtest.h>

#include <bitset>
#include <initializer_list>
#include <set>

#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/utf8.hpp"
#include "generate/survey.hpp"

namespace jostle::test {
namespace {

constexpr Weights only_null = {1, 0, 0, 0, 0, 0};

GenerateOptions random_options(std::uint64_t size, std::uint64_t seed) {
  Random random(seed, size);
  const auto one_of = [&](std::initializer_list<std::uint32_t> all) { return all.begin()[random.below(all.size())]; };
  const auto weight = [&] { return one_of({0, 0, 1, 2, 7, 4'000'000'000}); };
  const bool ascii = random.below(3) == 0;
  return {.size = size,
          .seed = random.next(),
          .max_depth = one_of({0, 1, 2, 3, 5, 40, 1024, 1024}),
          .max_string_size = one_of({0, 1, 2, 3, 6, 13, 100, 2048}),
          .max_number_size = one_of({1, 2, 3, 5, 32, 1000}),
          .max_number_range = one_of({0, 1, 2, 3, 18, 308, 5000}),
          .max_whitespace_size = one_of({0, 0, 1, 2, 24, 1000}),
          .bom = !ascii && random.below(4) == 0,
          .ascii = ascii,
          .lines = random.below(3) == 0,
          .root = static_cast<Root>(random.below(3)),
          .weights =
              random.below(2) == 0 ? Weights{} : Weights{weight(), weight(), weight(), weight(), weight(), weight()}};
}

/// The document, or an empty string if the options are refused.
std::string try_generate(const GenerateOptions& options) {
  try {
    return generate(options);
  } catch (const Error&) {
    return "";
  }
}

std::string refusal(const GenerateOptions& options) {
  try {
    generate(options, [](std::string_view) { ADD_FAILURE() << "wrote before refusing"; });
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

const std::string& large_document() {
  static const std::string document = generate({.size = 3'000'000, .seed = 1});
  return document;
}

TEST(Generate, EverySizeGivesAValidDocumentOfThatSize) {
  for (std::uint64_t size = 1; size <= 4096; ++size) {
    const GenerateOptions options = {.size = size, .seed = size};
    ASSERT_EQ(broken_promise(generate(options), options), "") << size;
  }
}

TEST(Generate, RandomSettingsAreHonouredOrRefusedWhateverTheSeed) {
  int made = 0;
  for (std::uint64_t round = 0; round < 8192; ++round) {
    GenerateOptions options = random_options(round < 4096 ? round + 1 : round % 100 + 1, round);
    const std::string document = try_generate(options);
    ++options.seed;
    ASSERT_EQ(document.empty(), try_generate(options).empty()) << round;
    if (document.empty()) continue;
    ASSERT_EQ(broken_promise(document, options), "") << round << ": " << document;
    ++made;
  }
  EXPECT_GT(made, 6000);
}

TEST(Generate, RandomSettingsHoldAcrossManyBlocks) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const GenerateOptions options = random_options(140'000, seed);
    const std::string document = try_generate(options);
    if (document.empty()) continue;
    ASSERT_EQ(broken_promise(document, options), "") << seed;
  }
}

TEST(Generate, TightSettingsAreMetWhereTheyCanBe) {
  const std::initializer_list<GenerateOptions> all = {
      {.size = 6, .max_whitespace_size = 0, .root = Root::object},
      {.size = 4, .bom = true},
      {.size = 2096, .max_depth = 0},
      {.size = 200'000, .max_depth = 0, .max_string_size = 1'000'000},
      {.size = 200'000, .max_depth = 0, .max_number_size = 1'000'000, .weights = {.string = 0}},
      {.size = 200'000, .max_whitespace_size = 1'000'000, .weights = only_null},
      {.size = 50'001, .max_whitespace_size = 0, .root = Root::array, .weights = only_null},
      {.size = 50'000, .max_string_size = 0, .root = Root::object},
      {.size = 50'000, .max_string_size = 1, .weights = {.array = 0}},
      {.size = 50'000, .max_depth = 1, .max_string_size = 3, .root = Root::object},
      {.size = 50'000, .max_whitespace_size = 0, .weights = {0, 0, 0, 0, 1, 0}},
      {.size = 50'000, .max_string_size = ~0ULL, .max_number_size = ~0ULL, .max_whitespace_size = ~0ULL},
  };
  for (const GenerateOptions& options : all) {
    EXPECT_EQ(broken_promise(try_generate(options), options), "") << &options - all.begin();
  }
}

TEST(Generate, ARefusalNamesTheWayOut) {
  const std::initializer_list<std::pair<GenerateOptions, const char*>> all = {
      {{.size = 0}, "at least 1 byte"},
      {{.size = ~0ULL}, "at most"},
      {{.size = 3, .bom = true}, "at least 4"},
      {{.size = 9, .bom = true, .ascii = true}, "--ascii"},
      {{.size = 1, .root = Root::array}, "--root"},
      {{.size = 9, .max_depth = 0, .root = Root::array}, "--max-depth"},
      {{.size = 2099, .max_depth = 0}, "--max-depth"},
      {{.size = 9, .max_number_size = 0}, "--max-number-size"},
      {{.size = 99, .weights = {0, 0, 0, 0, 0, 0}}, "weight 0"},
      {{.size = 99, .weights = only_null}, "--root array"},
      {{.size = 99, .max_whitespace_size = 0, .root = Root::array, .weights = only_null}, "--max-whitespace-size"},
      {{.size = 99'999, .max_depth = 1, .max_string_size = 1, .root = Root::object}, "--max-string-size"},
  };
  for (const auto& [options, advice] : all) EXPECT_NE(refusal(options).find(advice), std::string::npos) << advice;
}

TEST(Generate, TheDefaultLimitsAreReached) {
  ASSERT_EQ(broken_promise(large_document(), {.size = large_document().size()}), "");
  const Survey found = survey(large_document());
  EXPECT_EQ(found.depth, 1024);
  EXPECT_GT(found.inner_width, 1000);
  EXPECT_EQ(found.string_size, 2048);
  EXPECT_EQ(found.number_size, 32);
  EXPECT_EQ(found.number_range, 308);
  EXPECT_EQ(found.whitespace_size, 24);
}

TEST(Generate, EveryEscapeAndEdgeTurnsUp) {
  for (const char* text : {R"(\")",
                           R"(\\)",
                           R"(\/)",
                           R"(\b)",
                           R"(\f)",
                           R"(\n)",
                           R"(\r)",
                           R"(\t)",
                           R"(\u0000)",
                           R"(\ud8)",
                           R"(\uDB)",
                           "\t",
                           "\r",
                           "\n",
                           "[]",
                           "{}",
                           "[ ]",
                           R"("":)",
                           "true",
                           "false",
                           "null",
                           ",-0,",
                           "9007199254740993",
                           "-9223372036854775808",
                           "5e-324",
                           "\xF4\x8F\xBF\xBF"}) {
    EXPECT_NE(large_document().find(text), std::string::npos) << text;
  }
}

TEST(Generate, EveryPartOfUnicodeTurnsUpRaw) {
  const std::string strings = generate({.size = 4'000'000, .root = Root::array, .weights = {0, 0, 0, 1, 0, 0}});
  std::bitset<128> ascii;
  std::bitset<(0x110000 >> 11)> blocks;
  for (std::string_view rest = strings; !rest.empty();) {
    const Character character = decode_utf8(rest);
    ASSERT_GT(character.size, 0U);
    if (character.size == 1) ascii.set(character.code);
    blocks.set(character.code >> 11);
    rest.remove_prefix(character.size);
  }
  EXPECT_EQ(ascii.count(), 96 + 3);
  EXPECT_EQ(blocks.count(), blocks.size() - 1) << "all but the surrogates";
}

TEST(Generate, EveryFormOfNumberTurnsUp) {
  std::set<std::string> forms;
  for (const std::string_view number : survey(large_document()).numbers) {
    std::string form;
    for (const char byte : number) form += byte >= '0' && byte <= '9' ? "" : std::string(1, byte);
    forms.insert(form);
  }
  EXPECT_EQ(forms.size(), 2 * 2 * (1 + 2 * 3)) << "sign, fraction, and no exponent or e or E with each sign";
}

TEST(Generate, AnyKindCanBeTheRoot) {
  std::set<char> roots;
  for (std::uint64_t index = 0; index < 200; ++index) roots.insert(survey(generate({.size = 5, .index = index})).root);
  EXPECT_EQ(roots.size(), 6);
}

TEST(Generate, DefaultsGiveSixtyValuesAndNamesPerKilobyte) {
  for (const std::uint64_t size : {1000, 4096, 65'536}) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      const std::string document = generate({.size = size, .seed = seed});
      const Survey found = survey(document);
      std::uint64_t tokens = found.names;
      for (const auto& [kind, count] : found.values) tokens += count;
      EXPECT_GE(tokens * 1000, 60 * size) << size << " bytes, seed " << seed;
    }
  }
}

TEST(Generate, KindsComeInProportionToTheirWeights) {
  const std::string document = generate({.size = 500'000, .root = Root::array, .weights = {1, 2, 3, 4, 0, 0}});
  Survey found = survey(document);
  double chi_squared = 0;
  double weight = 0;
  for (const char kind : {'n', 't', '0', '"'}) {
    const double expected = static_cast<double>(found.root_width) * ++weight / 10;
    const double off = static_cast<double>(found.values[kind]) - expected;
    chi_squared += off * off / expected;
  }
  EXPECT_LT(chi_squared, 16.27) << "p = 0.001 at 3 degrees of freedom";
}

TEST(Generate, PiecesAreSmallAndAddUpToTheSameBytes) {
  std::string whole;
  generate({.size = large_document().size(), .seed = 1}, [&](std::string_view piece) {
    EXPECT_LT(piece.size(), 100'000);
    whole += piece;
  });
  EXPECT_TRUE(whole == large_document());
}

TEST(Generate, RefusesAnEmptyFunctionToWriteWith) { EXPECT_THROW(generate({.size = 1}, nullptr), Error); }

TEST(Generate, SeedAndIndexEachChangeTheDocument) {
  std::set<std::string> documents;
  for (std::uint64_t i = 0; i < 100; ++i) documents.insert(generate({.size = 200, .seed = i / 10, .index = i % 10}));
  EXPECT_EQ(documents.size(), 100);
}

// A deliberate change to the generator changes these. Compilers and platforms must not.
TEST(Generate, BytesAreTheSameEverywhere) {
  EXPECT_EQ(hash(large_document()), 15145283731618995744U);
  std::uint64_t all = 0;
  for (std::uint64_t size = 1; size <= 1000; ++size) all = hash(try_generate(random_options(size, 0)), all);
  EXPECT_EQ(all, 6717195692139717118U);
}

}  // namespace
}  // namespace jostle::test

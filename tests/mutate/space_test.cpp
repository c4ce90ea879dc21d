#include <gtest/gtest.h>

#include <map>
#include <set>

#include "json/parse.hpp"
#include "json/value_hash.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/makers.hpp"
#include "mutate/recipe.hpp"
#include "mutate/sample.hpp"
#include "mutate/stack.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

/// Tiny values from few parts, some of them spellings of one value, so that mutations often coincide.
std::string crowded_value(Random& random, int depth) {
  static const std::vector<std::string> scalars = {"null", "99", "99.0", "0", "-0", R"("")", R"("99")", R"("\u00399")"};
  static const std::vector<std::string> names = {"x", "X", "x_", "", "0"};
  const std::uint64_t kind = depth == 0 ? 0 : random.below(4);
  if (kind == 0) return scalars[random.below(scalars.size())];
  std::string text;
  std::uint64_t name = random.below(names.size());
  std::string child = crowded_value(random, depth - 1);
  for (std::uint64_t left = random.below(4); left > 0; --left) {
    if (random.below(2) == 0) child = crowded_value(random, depth - 1);
    text.append(kind == 1 ? '"' + names[name++ % names.size()] + "\": " : " ")
        .append(child)
        .append(left > 1 ? " ," : "");
  }
  return kind == 1 ? '{' + text + '}' : '[' + text + " ]";
}

/// Records that refer to each other in every way that is inferred, rightly or not.
std::string linked_records(Random& random, int depth = 2) {
  static const std::vector<std::string> ids = {R"("a")", R"("b")", R"("c")", "0", "1", R"("#/nodes/0")", "null", "[]"};
  static const std::vector<std::string> names = {"id", "parent", "from", "to", "nodes", "a", "b", "\\\"~/"};
  std::string text;
  for (const std::string& name : names) {
    if (random.below(name == "id" || name == "nodes" ? 8 : 2) == 0) continue;
    std::string value = ids[random.below(ids.size())];
    if (name == "nodes" && depth > 0) {
      value = "[ " + linked_records(random, depth - 1);
      for (std::uint64_t more = random.below(3); more > 0; --more) value += " , " + linked_records(random, 0);
      value += ']';
    } else if (random.below(6) == 0) {
      value = '[' + value + ',' + ids[random.below(ids.size())] + ']';
    }
    text.append(text.empty() ? "\"" : ", \"").append(name).append("\": ").append(value);
  }
  return '{' + text + '}';
}

/// All but those whose mutants are large.
std::vector<const Mutagen*> light(const std::string& names) {
  const std::string heavy = "long-string,long-array,deep-arrays,deep-objects,extreme-depth";
  return select({}, {&heavy, 1}, names);
}

std::uint64_t value_of(std::string_view text) { return json::value_hash(parse_mutant(text)); }

Validity validity_of(const std::string& text) {
  if (json::try_parse(text).document) return Validity::valid;
  const std::string bare = text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
  return json::try_parse(bare, {.allow_ambiguous = true}).document ? Validity::ambiguous : Validity::malformed;
}

/// Makes every slot's mutant, and holds that get() gives each new value once.
void expect_each_value_once(const Space& space) {
  MutantBuffer buffer(space.document());
  Mutation mutation;
  std::set<std::uint64_t> possible;
  std::multiset<std::uint64_t> given;
  for (const Block& block : space.blocks()) {
    if (block.mutagen->action == Action::reorder) continue;
    for (Slot slot = block.first; slot < block.first + block.size(); ++slot) {
      if (!space.make(block, slot, mutation)) continue;
      const std::uint64_t value = value_of(buffer.render(mutation));
      possible.insert(value);
      if (space.get(slot, mutation)) given.insert(value);
    }
  }
  possible.erase(json::value_hash(space.document()));
  EXPECT_TRUE(std::ranges::equal(given, possible))
      << given.size() << " given, " << possible.size() << " possible for " << space.document().source();
}

TEST(Space, HoldsEachDistinctMutantOnceWhicheverMutagensAndPlacesAreChosen) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    const json::Document document = parse_mutant(crowded_value(random, 3));
    std::vector<const Mutagen*> mutagens = light("valid");
    if (seed % 2 == 0) std::erase_if(mutagens, [&](const Mutagen*) { return random.below(3) == 0; });
    Places places(seed % 3 == 0 ? document.size() : 0);
    for (auto&& allowed : places) allowed = random.below(3) > 0;
    expect_each_value_once(Space(document, mutagens, places));
  }
}

TEST(Space, HoldsEachInferredMutantOnce) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const json::Document document = parse_mutant(seed % 3 == 0 ? crowded_value(random, 3) : linked_records(random));
    std::vector<const Mutagen*> mutagens = light(seed % 4 == 0 ? "valid,references,shape" : "references,shape");
    if (seed % 5 == 0) std::erase_if(mutagens, [&](const Mutagen*) { return random.below(3) == 0; });
    expect_each_value_once(Space(document, mutagens));
  }
}

TEST(Stack, OfInferredMutationsIsValid) {
  int stacks = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const json::Document document = parse_mutant(linked_records(random));
    const Space space(document, light("remove,references,shape"));
    std::vector<Mutation> stack;
    for (int round = 0; round < 20 && draw_stack(space, random, 2, stack); ++round, ++stacks) {
      const std::string text = json::render(document, edits_of(document, stack)).bytes;
      ASSERT_EQ(validity_of(text), Validity::valid) << document.source() << " became " << text;
    }
  }
  EXPECT_GT(stacks, 1000);
}

TEST(Space, HoldsAMutantOnceThatAUsersMutagenGivesToo) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const json::Document document = parse_mutant(crowded_value(random, 2));
    const auto like_ours = [](const Element& element) {
      std::vector<std::string> texts;
      const auto mutagen = jostle::Mutagen("classic,structure").without("long-array,deep-arrays,deep-objects");
      for (const auto text : mutants(element.json, {.count = 30, .mutagen = mutagen})) texts.emplace_back(text);
      return texts;
    };
    expect_each_value_once(
        prepare(document, {{.built_in = light("valid"), .probability = 0.7}, {.replacements = like_ours}}, random));
  }
}

TEST(Space, HoldsDeepAndLongMutantsOnce) {
  const json::Document document = parse_mutant(R"({"x":{"x":[[[0]],[]]}})");
  expect_each_value_once(Space(document, select({})));
}

TEST(Catalogue, HasNoConstantTwice) {
  std::set<std::uint64_t> values;
  for (const Mutagen* mutagen : select({})) {
    if (mutagen->make != make::constant) continue;
    for (const std::string_view choice : mutagen->choices)
      EXPECT_TRUE(values.insert(value_of(choice)).second) << choice;
  }
}

TEST(Space, GivesDistinctTextsOfTheValidityThatTheirMutagenClaims) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const json::Document document = parse_mutant(crowded_value(random, 3) + (seed % 2 == 0 ? "\n" : ""));
    const Space space(document, light("all"));
    MutantBuffer buffer(document);
    Sampler sampler(space, random);
    std::set<std::string> texts = {std::string(document.source())};
    for (Mutation mutation; sampler.next(mutation);) {
      const std::string text(buffer.render(mutation));
      ASSERT_EQ(text, json::render(document, edits_of(document, {&mutation, 1})).bytes);
      ASSERT_EQ(validity_of(text), mutation.mutagen->validity()) << mutation.mutagen->name << ": " << text;
      ASSERT_TRUE(texts.insert(text).second) << mutation.mutagen->name << ": " << text;
    }
  }
}

TEST(Stack, HasTheValidityOfItsWorstMutation) {
  int stacks = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    const json::Document document = parse_mutant(crowded_value(random, 3));
    const Space space(document, light(seed % 2 == 0 ? "all" : "remove,append,structure,reorder,trailing-comma"));
    std::vector<Mutation> stack;
    for (int round = 0; round < 40 && draw_stack(space, random, 2 + (seed % 3), stack); ++round, ++stacks) {
      Validity worst = Validity::valid;
      for (const Mutation& mutation : stack) worst = std::max(worst, mutation.mutagen->validity());
      const std::string text = json::render(document, edits_of(document, stack)).bytes;
      ASSERT_EQ(validity_of(text), worst) << document.source() << " became " << text;
    }
  }
  EXPECT_GT(stacks, 4000);
}

TEST(Stack, CanRemoveOneMemberAndRetypeItsNeighbour) {
  const json::Document document = parse_mutant(R"({"a":1,"b":2})");
  const Space space(document, select({}, {}, "set-null,remove"));
  const auto at = [&](const Block& block, json::TokenId token) {
    Mutation mutation;
    EXPECT_TRUE(space.get(block.slots_at(token).begin, mutation));
    return mutation;
  };
  const Block& nulls = space.blocks()[0];
  const Block& removals = space.blocks()[1];
  EXPECT_TRUE(can_stack(at(nulls, 2), at(removals, 4)));
  EXPECT_TRUE(can_stack(at(nulls, 4), at(removals, 2)));
  EXPECT_FALSE(can_stack(at(nulls, json::root), at(removals, 2)));
  EXPECT_TRUE(retypes(document, at(nulls, 2)));
  EXPECT_FALSE(retypes(document, at(removals, 2)));
}

TEST(ShuffledNumbers, GivesEveryOrderEquallyOften) {
  std::map<std::vector<std::uint64_t>, int> last_three;
  for (std::uint64_t seed = 0; seed < 33600; ++seed) {
    ShuffledNumbers numbers(8, Random(seed));
    std::vector<std::uint64_t> order;
    while (const auto drawn = numbers.draw()) order.push_back(*drawn);
    ++last_three[{order.begin() + 5, order.end()}];
  }
  ASSERT_EQ(last_three.size(), 336U);
  double chi_squared = 0;
  for (const auto& [order, count] : last_three) chi_squared += (count - 100.0) * (count - 100.0) / 100;
  EXPECT_LT(chi_squared, 421);  // The 99.9th percentile for 335 degrees of freedom.
}

}  // namespace
}  // namespace jostle::mutate

#include <gtest/gtest.h>

#include <set>

#include "base/format.hpp"
#include "jostle/mutate.hpp"
#include "json/pointer.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/swaps.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

using Changes = std::vector<std::string>;

/// Each mutation as its place and its text.
Changes changes(std::string_view text, const std::string& names) {
  const json::Document document = parse_mutant(text);
  const Space space(document, select({}, {}, names));
  Changes found;
  Mutation mutation;
  for (Slot slot = 0; slot < space.size(); ++slot) {
    if (space.get(slot, mutation)) found.push_back(json::pointer_to(document, mutation.token) + ' ' + mutation.text);
  }
  return found;
}

Changes swaps(std::string_view text, const std::string& names) {
  const json::Document document = parse_mutant(text);
  const Space space(document, select({}, {}, names));
  Changes found;
  for (const auto& [first, second] : swap_pairs(space)) {
    std::array<Mutation, 2> both;
    EXPECT_TRUE(space.get(first, both[0]) && space.get(second, both[1]) && can_stack(both[0], both[1]));
    render(document.source(), both, found.emplace_back());
  }
  return found;
}

constexpr std::string_view chain = R"([{"id":"a","on":[]},{"id":"b","on":["a"]},{"id":"c","on":["b"]}])";
constexpr std::string_view graph = R"({"nodes":[{"id":"a","in":"g"},{"id":"g"},{"id":"b"},{"id":"c"}],
                                       "edges":[{"from":"a","to":"b"},{"from":"b","to":"c"}]})";

TEST(References, LeadBackToTheirRecord) {
  EXPECT_EQ(changes(chain, "own-id"), (Changes{R"(/1/on/0 "b")", R"(/2/on/0 "c")"}));
  EXPECT_EQ(changes(chain, "cycle"), Changes{R"(/1/on/0 "c")"});
  EXPECT_EQ(changes(chain, "cycle-in-list"), (Changes{R"(/0/on "b")", R"(/0/on "c")", R"(/0/on "a")"}));
  EXPECT_EQ(changes(R"([{"id":1,"parent":null},{"id":2,"parent":1}])", "cycle"), Changes{"/0/parent 2"});
  EXPECT_EQ(changes(R"([{"id":1},{"id":2,"parent":1}])", "cycle-by-member"),
            (Changes{R"(/0 ,"parent":2)", R"(/0 ,"parent":1)"}));
}

TEST(References, InEdgesCloseCyclesAndTryAParentFirst) {
  EXPECT_EQ(changes(graph, "cycle"), (Changes{R"(/edges/0/from "c")", R"(/edges/1/to "a")"}));
  EXPECT_EQ(changes(graph, "reverse-edge"), Changes{R"(/edges ,{"from":"b","to":"a"})"});
  EXPECT_EQ(changes(graph, "other-id").at(1), R"(/edges/0/from "g")");
}

TEST(References, MayBeNamesPointersOrIndexes) {
  EXPECT_EQ(changes(R"({"a":["b"],"b":[]})", "cycle-in-list"), (Changes{R"(/b "a")", R"(/b "b")"}));
  EXPECT_EQ(changes(R"({"d":{"a/b":{"$ref":"#/d/c"},"c":1}})", "own-id,missing-id"),
            (Changes{R"(/d/a~1b/$ref "#/d/a~1b")", R"(/d/a~1b/$ref "#/d/no_such_id")"}));
  EXPECT_EQ(changes(R"({"nodes":[{"children":[1]},{"mesh":0}],"meshes":[{}]})", "own-id,missing-id"),
            (Changes{"/nodes/0/children/0 0", "/nodes/0/children/0 2", "/nodes/1/mesh 1"}));
}

TEST(References, ThatArePointersAreGivenToWhatTheyPointAt) {
  EXPECT_EQ(changes(R"({"use":{"$ref":"#/d/a"},"d":{"a":{"type":1}}})", "cycle-by-member"),
            Changes{R"(/d/a ,"$ref":"#/d/a")"});
  EXPECT_EQ(changes(R"({"d":{"a":{"items":{"$ref":"#/d/b"}},"b":{"type":1}}})", "cycle-by-member"),
            (Changes{R"(/d/b ,"$ref":"#/d/a")", R"(/d/b ,"$ref":"#/d/b")"}));
}

TEST(References, BecomeTheIdOfTheRecordAround) {
  EXPECT_EQ(changes(R"({"id":"r","kids":[{"id":"a","see":"b","kids":[]},{"id":"b"}]})", "parent-id"),
            Changes{R"(/kids/0/see "r")"});
}

TEST(References, AreNotNumbersThatEqualAnIdByChance) {
  EXPECT_EQ(changes(R"([{"id":1,"count":2},{"id":2,"count":2}])", "other-id,own-id,missing-id"), Changes{});
}

TEST(References, ChooseTheListThatTheirNameSpeaksOf) {
  EXPECT_EQ(changes(R"({"items":[{"id":1},{"id":2},{"id":3}],"users":[{"id":1},{"id":8}],"userId":1})", "other-id"),
            Changes{"/userId 8"});
}

TEST(References, NeverMakeUpAHost) {
  EXPECT_EQ(changes(R"({"hosts":[{"id":"10.0.0.1"},{"id":"10.0.0.2"}],"main":"10.0.0.1"})", "missing-id,prefix-value"),
            Changes{R"(/main "no_such_id")"});
}

TEST(Ids, BecomeThoseOfOtherRecords) {
  EXPECT_EQ(changes(chain, "same-id"), (Changes{R"(/0/id "c")", R"(/1/id "a")", R"(/2/id "a")"}));
}

TEST(SmallIntegers, TryTheLengthOfAnArrayNearThem) {
  EXPECT_EQ(changes(R"({"at":0,"port":8080,"size":[1,2,3],"of":["a","b","c"]})", "array-length"),
            (Changes{"/at 3", "/at 2", "/at 4"}));
}

TEST(Partners, AreMadeEqualAndSwappedWhicheverMutagenHasTheSlot) {
  const std::string text = R"({"a":"2020-01-02","n":5,"b":"2021-03-04","minSize":0,"maxSize":9})";
  EXPECT_EQ(changes(text, "same-value"),
            (Changes{R"(/a "2021-03-04")", R"(/b "2020-01-02")", "/minSize 9", "/maxSize 0"}));
  const Changes swapped = {R"({"a":"2020-01-02","n":5,"b":"2021-03-04","minSize":9,"maxSize":0})",
                           R"({"a":"2021-03-04","n":5,"b":"2020-01-02","minSize":0,"maxSize":9})"};
  EXPECT_EQ(swaps(text, "references"), swapped);
  EXPECT_EQ(swaps(text, "valid,references"), swapped);
  EXPECT_EQ(swaps(text, "valid"), Changes{});
}

TEST(Partners, AreNeverFiles) {
  EXPECT_EQ(changes(R"({"from":"in/1.txt","to":"out/2.txt","a":"1.csv","b":"2.csv"})", "same-value"), Changes{});
}

TEST(Shape, KeepsOneOrUnwraps) {
  EXPECT_EQ(changes(R"({"a":1,"b":[2,3],"c":4})", "keep-one,unwrap"),
            (Changes{R"( {"a":1})", R"( {"c":4})", R"( {"b":[2,3]})", "/b 2"}));
}

TEST(Shape, RepeatsAndCopiesElements) {
  EXPECT_EQ(changes("[1,2]", "repeat-first,repeat-last"), (Changes{" ,1", " [2,1,2]"}));
  EXPECT_EQ(changes("[1,1]", "repeat-first,repeat-last"), Changes{});
  EXPECT_EQ(changes(R"([{"id":4,"x":0}])", "repeat-record"), Changes{R"( ,{"id":5,"x":0})"});
  EXPECT_EQ(changes(R"({"allow":["a"],"deny":["b"],"sizes":[1]})", "copy-element"),
            (Changes{R"(/allow ,"b")", R"(/deny ,"a")"}));
}

TEST(Shape, BorrowsFromSiblingsAndLikeRecordsElsewhere) {
  EXPECT_EQ(changes(R"([{"a":1},{"b":2}])", "borrow-member"), (Changes{R"(/0 ,"b":2)", R"(/1 ,"a":1)"}));
  EXPECT_EQ(changes(R"({"n":0,"x":{"a":1,"b":2},"y":{"a":1,"b":2,"c":3}})", "borrow-member"), Changes{R"(/x ,"c":3)"});
}

TEST(Shape, MakesOneNameAPrefixOfAnother) {
  EXPECT_EQ(changes(R"({"a":1})", "prefix-name"), (Changes{R"( ,"a.x":1)", R"( ,"a_x":1)", R"( ,"a/x":1)"}));
  EXPECT_EQ(changes(R"({"":1})", "prefix-name"), Changes{});
  EXPECT_EQ(changes(R"(["a","b"])", "prefix-value"), (Changes{R"(/1 "a_x")", R"(/1 "a.x")"}));
}

TEST(Shape, NestsOnlyRecordsWhoseKindNests) {
  EXPECT_EQ(changes(R"({"op":"not","of":{"op":"x"}})", "nest-record").at(0), R"(/of {"op":"not","of":{"op":"x"}})");
  EXPECT_EQ(changes(R"({"id":"a","of":{"id":"b"}})", "nest-record"), Changes{});
}

TEST(Relations, AreFoundOnlyForTheMutagensThatNeedThem) {
  const json::Document document = parse_mutant(chain);
  EXPECT_EQ(Space(document, select({})).relations(), nullptr);
}

TEST(Relations, AreLeftOutWithValid) {
  const auto mutagen = jostle::Mutagen("references").without("valid");
  Mutants none = mutants(chain, {.mutagen = mutagen});
  EXPECT_TRUE(none.begin() == none.end());
}

TEST(Relations, OfAHugeDocumentCoverItsStartAndLeaveTheRestValid) {
  std::string text = R"([{"id":0,"on":[]})";
  for (int id = 1; id < 50000; ++id) text += formatted(R"(,{{"id":{},"on":[{}]}})", id, id - 1);
  const json::Document document = parse_mutant(text + ']');
  const Space space(document, select({}, {}, "references,shape"));
  std::set<std::string_view> applied;
  Mutation mutation;
  for (const Block& block : space.blocks()) {
    for (Slot i = 0; i < 40; ++i) {
      if (space.get(block.first + i, mutation)) applied.insert(block.mutagen->name);
      if (space.get(block.first + block.size() - 1 - i, mutation)) parse_mutant(mutation.value());
    }
  }
  EXPECT_TRUE(applied.contains("cycle") && applied.contains("cycle-in-list") && applied.contains("keep-one"));
}

}  // namespace
}  // namespace jostle::mutate

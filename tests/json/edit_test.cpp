#include "json/edit.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "json/parse.hpp"

namespace jostle::json {
namespace {

using Cuts = std::vector<std::uint32_t>;

Input rendered(const std::string& source, const Edits& edits) { return render(parse(source, "f"), edits); }

std::string without(const std::string& source, TokenId first, TokenId last) {
  return rendered(source, {Splice{removal(parse(source, "f"), first, last), ""}}).bytes;
}

TEST(Splice, ReplacesInsertsAndDeletesInAnyOrder) {
  const Edits edits{Splice{{7, 7}, "\n"}, Splice{{1, 2}, "1.0"}, Splice{{3, 4}, ""}, Splice{{0, 0}, "\t"}};
  EXPECT_EQ(rendered("[1, 20]", edits).bytes, "\t[1.0,20]\n");
}

TEST(Splice, InsertionsAtOnePlaceKeepTheirOrderAndPrecedeAReplacement) {
  EXPECT_EQ(rendered("[1]", {Splice{{1, 2}, "4"}, Splice{{1, 1}, "2,"}, Splice{{1, 1}, "3,"}}).bytes, "[2,3,4]");
}

TEST(Splice, ManyMayComeInDescendingOrder) {
  Edits edits;
  for (Offset at = 13; at > 1; --at) edits.insert(edits.end(), {Splice{{at, at}, "("}, Splice{{at, at}, ")"}});
  EXPECT_EQ(rendered(R"("abcdefghijkl")", edits).bytes, R"x("a()b()c()d()e()f()g()h()i()j()k()l()")x");
}

TEST(Splice, OfTwoThatOverlapTheLaterIsDropped) {
  EXPECT_EQ(rendered("[[1],2]", {Splice{{2, 3}, "9"}, Splice{{1, 4}, "0"}}).bytes, "[0,2]");
}

TEST(Reorder, MovesMembersAndLeavesTheGaps) {
  EXPECT_EQ(rendered("{ \"a\" : 1,\n\"b\":2 ,\"c\":3}", {Reorder{root, {6, 2, 4}}}).bytes,
            "{ \"c\":3,\n\"a\" : 1 ,\"b\":2}");
  EXPECT_EQ(rendered("[{ },1]", {Reorder{1, {}}}).bytes, "[{ },1]");
}

TEST(Reorder, NestsAndCarriesTheEditsInsideAMember) {
  const Edits edits{Reorder{2, {6, 4}}, Splice{{10, 11}, "1.0"}, Reorder{root, {8, 2}}, Splice{{23, 24}, "3e0"}};
  EXPECT_EQ(rendered(R"({"a":{"x":1,"y":2},"b":3})", edits).bytes, R"({"b":3e0,"a":{"y":2,"x":1.0}})");
}

TEST(Reorder, LeavesInsertionsAtAMembersEdgeInTheGap) {
  const Edits edits{Reorder{root, {4, 2}}, Splice{{1, 1}, "\t"}, Splice{{6, 6}, "\n"}, Splice{{13, 13}, " "}};
  EXPECT_EQ(rendered(R"({"a":1,"b":2})", edits).bytes, "{\t\"b\":2\n,\"a\":1} ");
}

TEST(Reorder, IsNotRecursive) {
  constexpr TokenId depth = 30'000;
  std::string source;
  std::string expected;
  Edits edits;
  for (TokenId level = 0; level < depth; ++level) {
    source += R"({"a":0,"b":)";
    expected += R"({"b":)";
    edits.emplace_back(Reorder{4 * level, {(4 * level) + 4, (4 * level) + 2}});
  }
  source += '1' + std::string(depth, '}');
  expected += '1';
  for (TokenId level = 0; level < depth; ++level) expected += R"(,"a":0})";
  EXPECT_TRUE(render(parse(source, "f", {.max_depth = depth}), edits).bytes == expected);
}

TEST(Align, PadsUntilABufferEndsBeforeTheAnchor) {
  EXPECT_EQ(rendered("[1,2345]", {Align{3, 5, 8, false}}).bytes, "[1,   2345]");
  EXPECT_EQ(rendered("[1,2345]", {Align{3, 5, 5, false}}).bytes, "[1,2345]");
}

TEST(Align, CountsWhatEarlierEditsWrote) {
  EXPECT_EQ(rendered("[1,2345]", {Align{3, 5, 8, false}, Splice{{1, 2}, "1.0"}}).bytes, "[1.0, 2345]");
}

TEST(Align, CanCountFromTheStartOfTheLine) {
  EXPECT_EQ(rendered("[1,\n2345]", {Align{4, 6, 4, true}}).bytes, "[1,\n  2345]");
  EXPECT_EQ(rendered("[2345]", {Align{1, 3, 4, true}}).bytes, "[ 2345]");
}

TEST(Cut, FollowsItsByteThroughOtherEdits) {
  EXPECT_EQ(rendered("[1,23]", {Cut{4}, Splice{{1, 2}, "1.0"}}).cuts, Cuts{6});
  EXPECT_EQ(rendered(R"({"a":12,"b":34})", {Cut{6}, Cut{8}, Reorder{root, {4, 2}}}).cuts, (Cuts{1, 13}));
}

TEST(Cut, IsDroppedWhereItWouldCutNothing) {
  EXPECT_EQ(rendered("[123]", {Cut{0}, Cut{2}, Cut{2}, Cut{5}}).cuts, Cuts{2});
}

TEST(Removal, TakesOneCommaAndKeepsTheLayout) {
  const std::string array = "[ 1, [2] , 3 ]";
  EXPECT_EQ(without(array, 1, 1), "[ [2] , 3 ]");
  EXPECT_EQ(without(array, 2, 2), "[ 1, 3 ]");
  EXPECT_EQ(without(array, 4, 4), "[ 1, [2] ]");
  EXPECT_EQ(without(array, 2, 4), "[ 1 ]");
  EXPECT_EQ(without(array, 1, 4), "[]");
}

TEST(Removal, TakesAMembersName) {
  EXPECT_EQ(without(R"({"a":1, "b":2})", 2, 2), R"({"b":2})");
  EXPECT_EQ(without(R"({"a":1, "b":2})", 4, 4), R"({"a":1})");
}

}  // namespace
}  // namespace jostle::json

#include "learn/features.hpp"

#include <gtest/gtest.h>

namespace jostle::learn {
namespace {

std::vector<Feature> of_result(std::string_view output, std::string_view changed = "") {
  return features_of({Response::accepted, output, ""}, changed);
}

std::vector<Feature> of_refusal(std::string_view errors, std::string_view changed = "") {
  return features_of({Response::refused, "", errors}, changed);
}

TEST(Features, AResultDiffersByItsShapeAndWordsButNotItsNumbers) {
  EXPECT_EQ(of_result(R"({"total":3,"id":"a17f"})"), of_result(R"({"id":"b20c","total":-8.5})"));
  EXPECT_NE(of_result(R"({"total":3})"), of_result(R"({"total":null})"));
  EXPECT_NE(of_result(R"({"total":3})"), of_result(R"({"total":3,"plan":{}})"));
  EXPECT_NE(of_result("3 items shipped"), of_result("3 items held"));
}

TEST(Features, WhatOnlyRepeatsTheChangeIsNone) {
  EXPECT_EQ(of_result(R"({"total":3,"gift":{"to":"me"}})", R"("gift":{"to":"me"})"), of_result(R"({"total":3})"));
  EXPECT_EQ(of_refusal("no such colour: teal", R"("teal")"), of_refusal("no such colour: pink", R"("pink")"));
  EXPECT_NE(of_refusal("missing member name"), of_refusal("missing member price"));
}

TEST(Features, TheChangedPartHasItsNameAndWholeValue) {
  EXPECT_EQ(changed_part(R"({"a":1,"colour":"teal","b":2})", R"({"a":1,"colour":"teak","b":2})"),
            R"(,"colour":"teal")");
}

}  // namespace
}  // namespace jostle::learn

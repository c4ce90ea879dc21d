#include "learn/splices.hpp"

#include <gtest/gtest.h>

#include "json/parse.hpp"

namespace jostle::learn {
namespace {

TEST(Splices, SettingAddsAMemberOrReplacesIt) {
  const json::Document document = json::parse(R"({"a": {}, "b": 1 })", "");
  const auto after = [&](const json::Splice& splice) { return json::render(document, json::Edits{splice}).bytes; };
  EXPECT_EQ(after(setting(document, json::root, "c", "2")), R"({"a": {}, "b": 1,"c":2 })");
  EXPECT_EQ(after(setting(document, json::root, "b", "2")), R"({"a": {}, "b": 2 })");
  EXPECT_EQ(after(setting(document, 2, "c", "2")), R"({"a": {"c":2}, "b": 1 })");
}

}  // namespace
}  // namespace jostle::learn

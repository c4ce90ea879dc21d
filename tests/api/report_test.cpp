#include "jostle/report.hpp"

#include <gmock/gmock.h>

#include "jostle/fuzz.hpp"
#include "jostle/probe.hpp"

namespace jostle {
namespace {

TEST(Report, PassesUnlessAFindingIsWithinTheLevel) {
  EXPECT_TRUE((Report{.tested = true}.passed()));
  EXPECT_FALSE((Report{.findings = {Finding{.id = "a"}}, .tested = true}.passed()));
  EXPECT_TRUE((Report{.findings = {Finding{.fails = false}}, .tested = true}.passed()));
  EXPECT_FALSE((Report{.findings = {Finding{.fails = false}}}.passed()));
}

TEST(Report, HoldsTheLevelThatWasAskedFor) {
  const auto echo = [](std::string_view json) { return std::string(json); };
  EXPECT_THAT(probe("[1]", echo, {.fail_on = "unusual"}).json, testing::HasSubstr(R"("fail_on": "unusual")"));
  EXPECT_THAT([&] { fuzz("[1]", echo, {.fail_on = "often"}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("fail_on: expected everyday, ")));
}

}  // namespace
}  // namespace jostle

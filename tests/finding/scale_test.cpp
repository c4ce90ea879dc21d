#include "finding/scale.hpp"

#include <gtest/gtest.h>

namespace jostle::finding {
namespace {

TEST(Order, PutsACrashBeforeARuleOfASchemaThatIsAsCommon) {
  using oracle::Outcome;
  std::vector<Finding> findings{{.id = "rare", .rarity = Rarity::unusual},
                                {.id = "rule", .rarity = Rarity::everyday},
                                {.id = "crash", .rarity = Rarity::everyday}};
  findings[0].verdict = findings[2].verdict = {.outcome = Outcome::crashed};
  findings[1].verdict = {.outcome = Outcome::not_rejected, .schema_rule = "#/type"};
  sort_commonest_first(findings);
  EXPECT_EQ(findings[0].id, "crash");
  EXPECT_EQ(findings[1].id, "rule");
}

}  // namespace
}  // namespace jostle::finding

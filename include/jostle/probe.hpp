#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jostle/error.hpp"
#include "jostle/program.hpp"
#include "jostle/report.hpp"
#include "jostle/schema.hpp"

// The same value in other spellings.
//
//     const auto report = jostle::probe(order_json, [](std::string_view json) { return price_order(json); });
//     EXPECT_TRUE(report.passed()) << report;
namespace jostle {

/// Each field is the `jostle probe` option of the same name; `.enrich = false` is `--no-enrich`.
struct ProbeOptions {
  Comparing comparing{};
  std::vector<std::string> only{};  ///< Families or spellings, as `jostle respell --list` names them.
  std::vector<std::string> skip{};
  bool enrich = true;
  bool minimize = false;
  bool control = true;
  std::uint64_t seed = 1;
  unsigned jobs = 0;                          ///< 0 is one thread for a function, and every core for a command.
  std::chrono::duration<double> timeout{10};  ///< For each run of a command.
  std::string fail_on = "extreme";            ///< Or "everyday", "unusual" or "hint".
  std::optional<Schema> schema{};             ///< With one, the fixture may be empty.
};

/// Gives the program the fixture's value in other spellings; its result must not change. A program without faults is
/// run at most 100 times, and jostle's own time and memory are linear in the fixture. No finding is saved to disk.
/// Throws Error for a fixture that is not JSON, a bad option or a command that cannot be started.
Report probe(std::string_view fixture, const Function& program, const ProbeOptions& options = {});
Report probe(std::string_view fixture, const Command& program, const ProbeOptions& options = {});

}  // namespace jostle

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

// Other values than the fixture's.
//
//     const auto report = jostle::fuzz(order_json, price_order, {.must_reject = {"malformed"}});
//     EXPECT_TRUE(report.passed()) << report;
namespace jostle {

/// Each field is the `jostle fuzz` option of the same name; `.learn = false` is `--no-learn`, and so on.
struct FuzzOptions {
  Comparing comparing{};
  std::vector<std::string> only{};  ///< Mutagens or sets, as `jostle mutate --list` names them.
  std::vector<std::string> skip{};
  std::vector<std::string> at{};
  std::vector<std::string> except{};
  std::optional<std::uint64_t> generate{};
  std::vector<std::string> must_reject{};
  bool ignores_unknown = false;
  std::vector<std::string> crash_on{};  ///< For a function, these are looked for in "its::Type: what()".
  std::vector<std::string> reject_on{};
  bool minimize = false;
  bool control = true;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> max_cases{};  ///< 1,000 if there is no max_time either.
  std::optional<std::chrono::duration<double>> max_time{};
  unsigned jobs = 0;                          ///< 0 is one thread for a function, and every core for a command.
  std::chrono::duration<double> timeout{10};  ///< For each run of a command.
  std::string fail_on = "extreme";            ///< Or "everyday", "unusual" or "hint".
  std::vector<std::string> keeps{};
  bool learn = true;
  std::vector<std::string> words{};  ///< A function has no others, apart from a built-in list.
  std::string corpus{};
  std::optional<Schema> schema{};  ///< With one, the fixture may be empty.
  std::vector<std::string> must_accept{};
  std::optional<Schema> output_schema{};
};

/// Gives the program other values than the fixture's. A function refuses by throwing what it throws for text that is
/// not JSON; any other exception is a crash. A case costs a run and about a copy of the fixture, and memory does not
/// grow with the cases. No finding is saved to disk.
/// Throws Error for a fixture that is not JSON, a bad option or a command that cannot be started.
Report fuzz(std::string_view fixture, const Function& program, const FuzzOptions& options = {});
Report fuzz(std::string_view fixture, const Command& program, const FuzzOptions& options = {});

}  // namespace jostle

#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "engine/campaign.hpp"
#include "engine/case.hpp"
#include "engine/scripted.hpp"
#include "fuzz/fuzz.hpp"
#include "probe/probe.hpp"

namespace jostle::engine {

inline constexpr std::string_view order = R"({"name":"tea","count":3,"price":21.0})";

inline constexpr target::Traits process{.most_jobs = 8};
inline constexpr target::Traits stream{.is_stream = true, .most_jobs = 8};
inline constexpr target::Traits server{.is_server = true};

/// One spelling of `probe` does this to the price, and one mutation of `fuzz`.
inline bool has_odd_price(const Call& call) { return call.has(":21}") || call.has(":-1}"); }

using Fault = std::function<std::optional<Step>(const Call&)>;

/// A test that has to hold for `probe` and for `fuzz`, on a scripted program.
class BothCommands : public testing::TestWithParam<std::string> {
 protected:
  BothCommands() {
    settings.clock = &clock;
    settings.jobs = 1;
    settings.only = {is_probe() ? "integer,exponent,point-zero,sorted,reversed,tab-after" : "zero,minus-one,set-null"};
    settings.max_cases = 60;
  }

  bool is_probe() const { return GetParam() == "probe"; }

  /// Where the fault does nothing, the program answers 1, and to the control 0.
  finding::Report run(target::Traits traits, const Fault& fault) {
    return with_program(traits, fault, [&] {
      const std::array fixtures{fixture_from_text("order", std::string(order))};
      return is_probe() ? probing::probe(fixtures, settings, false) : fuzzing::fuzz(fixtures, settings, {});
    });
  }

  finding::Report run_again(const Finding& saved, target::Traits traits, const Fault& fault) {
    return with_program(traits, fault, [&] { return replay(saved, settings); });
  }

  finding::Report with_program(target::Traits traits, const Fault& fault,
                               const std::function<finding::Report()>& work) {
    const auto script = [&](const Call& call) {
      return call.has("not JSON") ? answers("0") : fault(call).value_or(answers("1"));
    };
    ScriptedTarget target(traits, script, clock);
    if (overlaps) target.overlap_once();
    settings.programs = {{"scripted", &target}};
    return work();
  }

  FakeClock clock;
  Settings settings;
  bool overlaps = false;
};

inline const auto both_commands = testing::Values("probe", "fuzz");

inline std::optional<Step> when(bool condition, Step step) { return condition ? std::optional(step) : std::nullopt; }

/// "crashed /price" for each.
inline std::vector<std::string> summary(const std::vector<finding::Finding>& findings) {
  std::vector<std::string> lines;
  lines.reserve(findings.size());
  for (const finding::Finding& one : findings)
    lines.push_back(std::string(one.verdict.outcome.name) + (one.place ? " " + one.place->pointer : ""));
  return lines;
}

}  // namespace jostle::engine

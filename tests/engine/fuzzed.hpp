#pragma once

#include <algorithm>

#include "engine/commands.hpp"
#include "json/parse.hpp"

namespace jostle::engine {

/// A test of `fuzz` with all its mutagens, on a scripted program that refuses what is not JSON.
class Fuzzed : public testing::Test {
 protected:
  Fuzzed() {
    settings.clock = &clock;
    settings.jobs = 1;
  }

  finding::Report run(const Fault& fault, std::string_view fixture = order) {
    const auto script = [&](const Call& call) {
      sent.emplace_back(call.bytes);
      const bool is_json = json::try_parse(std::string(call.bytes), {1'000'000, true}).document.has_value();
      return fault(call).value_or(is_json ? answers("1") : refuses());
    };
    sent.clear();
    ScriptedTarget target(traits, script, clock);
    settings.programs = {{name, &target}};
    const std::array fixtures{fixture_from_text("order", std::string(fixture))};
    return fuzzing::fuzz(fixtures, settings, promises);
  }

  static std::optional<Step> sound(const Call& /*call*/) { return std::nullopt; }

  std::string name = "scripted";
  target::Traits traits = process;
  FakeClock clock;
  Settings settings;
  fuzzing::FuzzSettings promises;
  std::vector<std::string> sent;
};

/// Of the first array.
inline std::size_t depth_of(const Call& call) {
  const std::size_t first = call.bytes.find('[');
  return first == std::string_view::npos
             ? 0
             : std::min(call.bytes.find_first_not_of('[', first), call.bytes.size()) - first;
}

}  // namespace jostle::engine

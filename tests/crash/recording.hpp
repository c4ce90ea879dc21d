#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/file.hpp"
#include "base/words.hpp"
#include "crash/crash.hpp"

namespace jostle::crash {

using target::Ending;
using target::Reply;

/// The replies in a file that `record` wrote, by the name of their case.
inline std::map<std::string, Reply> recording(const std::string& runtime) {
  const std::string text = read_file(std::string(JOSTLE_RECORDINGS) + "/" + runtime + ".txt");
  std::map<std::string, Reply> replies;
  Reply* reply = nullptr;
  bool on_output = false;
  for (const std::string_view line : lines_of(text)) {
    if (!line.starts_with("#### ")) {
      (on_output ? reply->output : reply->errors).append(line).append("\n");
      continue;
    }
    on_output = line == "#### stdout";
    if (on_output) continue;
    const std::size_t space = line.rfind(' ');
    reply = &replies[std::string(line.substr(5, space - 5))];
    reply->code = std::stoi(std::string(line.substr(space)));
  }
  return replies;
}

/// With no rules and no calibration.
inline std::optional<Crash> recognise_crash(const Reply& reply) { return Refusals({}).crash_in(reply); }

inline Refusals calibrated(const Reply& reply, CrashRules rules = {}) {
  Refusals refusals(std::move(rules));
  refusals.calibrate(reply);
  return refusals;
}

inline std::string signature(const std::optional<Crash>& crash) { return crash ? crash->signature() : "no crash"; }

inline std::string verdict(const std::string& runtime, const std::string& name, CrashRules rules = {}) {
  const auto replies = recording(runtime);
  return signature(calibrated(replies.at("malformed"), std::move(rules)).crash_in(replies.at(name)));
}

}  // namespace jostle::crash

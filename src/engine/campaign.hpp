#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "engine/fixture_run.hpp"

namespace jostle::engine {

/// What a command brings to the engine.
struct Campaign {
  std::string_view command;
  /// Whatever else than the settings decides the cases, so that reports of different campaigns can be told apart.
  std::string particulars;
  /// Called for each fixture that loads. One that is broken or Untestable is named, and stops no other.
  std::function<void(FixtureRun&)> test;
};

/// An interruption gives a partial report. Throws Error for bad settings, and if the program cannot be started at all.
finding::Report run(const Campaign& campaign, std::span<const FixtureSource> fixtures, const Settings& settings);

/// For the reply of an operation that may fail on every request. The bytes need not be JSON. See examine_as_it_is().
finding::Report examine_reply(const std::string& bytes, const target::Reply& reply, const Settings& settings);

/// Runs a finding's saved bytes again. The report has the finding, with today's replies, unless it is fixed.
finding::Report replay(const Finding& saved, const Settings& settings);

}  // namespace jostle::engine

#pragma once

#include <cstdint>
#include <string_view>

#include "base/words.hpp"
#include "engine/diagnosis/confirm.hpp"

namespace jostle::engine {

/// The parts of the engine that last for a whole command, over all its fixtures. Each uses only those above it.
struct Session {
  /// Throws Error for a bad rule.
  explicit Session(const Settings& chosen) : settings(chosen) {}

  const Settings& settings;
  const Seconds start = settings.clock->now();
  oracle::Reader reader{settings.setup.rules, settings.setup.crashes, settings.max_bytes()};
  finding::Ledger ledger{settings.programs.at(0).name, settings.store, settings.programs.at(0).former_name};
  FlakyList flaky{ledger};
  ProgressMeter progress{settings.on_progress};
  Workers workers{settings, progress};
  Runner runner{settings, workers, reader, flaky,
                [this] { return settings.max_time ? *settings.max_time - elapsed() : Seconds::max(); }};
  Baselines baselines{settings, workers, runner, reader};
  Confirmer confirmer{runner, baselines, flaky, settings.seed};
  finding::Report report;
  std::uint64_t runs_before_fixture = 0;
  bool has_failed_in_parallel = false;  ///< In a way that did not come again alone.

  /// The fixture that is being tested, and the runs that it has taken so far.
  finding::FixtureResult& fixture_result() { return report.fixtures.back(); }
  std::uint64_t fixture_runs() const { return workers.runs() - runs_before_fixture; }

  Seconds elapsed() const { return settings.clock->now() - start; }
  /// Whether this part of --max-time has passed.
  bool is_out_of_time(double part = 1) const { return settings.max_time && elapsed() >= *settings.max_time * part; }

  /// Enters a confirmed finding in the ledger, as one that shows in this fixture.
  Finding& record(Finding finding) {
    add_once(fixture_result().finding_ids, finding.id);
    return ledger.add(std::move(finding));
  }

  void note(std::string_view text) { add_once(report.notes, text); }
};

}  // namespace jostle::engine

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/words.hpp"
#include "engine/deadline.hpp"
#include "engine/diagnosis/confirm.hpp"
#include "engine/sent_inputs.hpp"

namespace jostle::engine {

/// The parts of the engine that last for a whole command, over all its fixtures. Each uses only those above it.
struct Session {
  /// Throws Error for a bad rule.
  explicit Session(const Settings& chosen) : settings(chosen) {}

  const Settings& settings;
  oracle::Reader reader{settings.setup.rules, settings.setup.crashes, settings.max_bytes(), settings.setup.schemas};
  finding::Ledger ledger{settings.programs.at(0).name, settings.store, settings.programs.at(0).former_name,
                         settings.setup.operation};
  const Deadline deadline{settings, ledger};
  FlakyList flaky{ledger};
  ProgressMeter progress{settings.on_progress};
  Workers workers{settings, progress};
  Runner runner{settings, workers, reader, flaky, deadline};
  Baselines baselines{settings, workers, runner, reader};
  Confirmer confirmer{runner, baselines, flaky, deadline, settings.seed};
  SentInputs sent_inputs;
  SentInputs learned_inputs;  ///< A shard keeps these apart.
  finding::Report report;
  std::vector<std::string> failed_candidates;  ///< What was tried in vain as the fixture.
  std::uint64_t runs_before_fixture = 0;
  bool has_failed_in_parallel = false;  ///< In a way that did not come again alone.

  /// The fixture that is being tested, and the runs that it has taken so far.
  finding::FixtureResult& fixture_result() { return report.fixtures.back(); }
  std::uint64_t fixture_runs() const { return workers.runs() - runs_before_fixture; }

  /// Whether a finding is confirmed that fails the run.
  bool has_failed() const { return ledger.fails_at(settings.fail_on); }

  /// Enters a confirmed finding in the ledger, as one that shows in this fixture.
  Finding& record(Finding finding) {
    note_sighting(finding);
    return ledger.add(std::move(finding));
  }

  void note_sighting(const Finding& finding) {
    if (!finding.is_hint) add_once(fixture_result().finding_ids, finding.id);
  }

  void note(std::string_view text) { add_once(report.notes, text); }
};

}  // namespace jostle::engine

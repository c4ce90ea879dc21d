#include "engine/campaign.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "engine/as_it_is.hpp"
#include "engine/fixtures/from_schema.hpp"
#include "engine/replay.hpp"
#include "engine/session.hpp"
#include "finding/same_cause.hpp"
#include "oracle/altered.hpp"
#include "schema/schema.hpp"

namespace jostle::engine {
namespace {

using finding::FixtureResult;

/// What the shards of one campaign must share. Jobs, timeouts and folders may differ between their machines.
std::uint64_t identity_of(const Settings& settings, std::string_view particulars) {
  const compare::Rules& rules = settings.setup.rules;
  const crash::CrashRules& crashes = settings.setup.crashes;
  std::vector<std::string> parts{
      JOSTLE_VERSION, std::string(particulars), rules.select.value_or("-"),
      formatted("{} {} {}", name_of(rules.output), settings.max_bytes(), settings.max_cases.value_or(0))};
  for (const target::Program& program : settings.programs) parts.push_back(program.name);
  for (const auto* list : {&settings.only, &settings.skip, &rules.ignore, &rules.unordered, &rules.tolerance,
                           &crashes.crash_on, &crashes.reject_on})
    parts.push_back(shell_line(*list));
  for (const auto& schema : {settings.setup.schemas.input, settings.setup.schemas.output}) {
    if (!schema) continue;
    parts.push_back(formatted("{} {}", schema->place(schema->root).pointer, settings.setup.schemas.draft));
    for (const auto& file : schema->files) parts.push_back(std::to_string(hash(file->document.source())));
  }
  return hash(shell_line(parts));
}

/// One command's work, from its first fixture to its report.
class CampaignRun {
 public:
  CampaignRun(std::string_view command, std::string_view particulars, const Settings& settings)
      : session_(settings), identity_(identity_of(settings, particulars)) {
    session_.report = {
        .command = std::string(command), .seed = settings.seed, .shard = settings.shard, .fail_on = settings.fail_on};
    for (const target::Program& program : settings.programs) session_.report.programs.push_back(program.name);
  }

  using Test = std::function<void(Session&, const Fixture&)>;

  finding::Report run(std::span<const FixtureSource> fixtures, const Test& test) {
    finding::Report& report = session_.report;
    try {
      for (const FixtureSource& source : fixtures) {
        session_.progress.begin_fixture(report.fixtures.size(), fixtures.size());
        test_one(source, test);
        // An interruption while a fixture is being read shows only as that fixture's problem.
        if (session_.settings.stop != nullptr && session_.settings.stop->requested()) throw os::Stopped();
      }
      confirm_again();
    } catch (const os::Stopped&) {
      report.interrupted = true;
      session_.fixture_result().runs = session_.fixture_runs();
    }
    add_notes();
    identify(fixtures.subspan(report.fixtures.size()));
    report.flaky = session_.flaky.take();
    session_.ledger.move_to(report);
    // A symptom stays saved, since only its own input shows whether a repair has reached it.
    finding::join_same_causes(report);
    report.runs = session_.workers.runs();
    report.duration = session_.deadline.elapsed();
    return std::move(report);
  }

 private:
  void test_one(const FixtureSource& source, const Test& test) {
    const Seconds start = session_.deadline.elapsed();
    FixtureResult& result = session_.report.fixtures.emplace_back(FixtureResult{.name = source.name});
    session_.runs_before_fixture = session_.workers.runs();
    std::optional<Fixture> fixture;
    try {
      fixture = source.load();
      if (source.candidate) fixture = first_accepted(session_, source);
      identity_ = hash(fixture->document().source(), identity_);
      if (session_.report.fixtures.size() == 1 || !session_.deadline.is_over()) test(session_, *fixture);
      // Another shard may have its cases, which merging finds out.
      if (result.cases == 0 && session_.settings.shard.count == 1) throw Untestable(why_no_case(result));
    } catch (const Untestable& problem) {
      result.problem = formatted("{}: {}", visible(source.name), problem.what());
      result.problem_without_values = formatted("{}: {}", visible(source.name), problem.summary());
    } catch (const Error& error) {
      // A program that cannot be started would fail on every fixture alike, but what is confirmed must not be lost.
      if (fixture && session_.workers.runs() == 0) throw;
      result.problem = error.what();
      result.problem_without_values = fixture ? formatted("{}: the program could not be run", visible(source.name))
                                              : result.problem.substr(0, result.problem.find(", near: "));
    }
    result.runs = session_.fixture_runs();
    result.duration = session_.deadline.elapsed() - start;
  }

  std::string why_no_case(const FixtureResult& result) const {
    if (result.skipped > 0) return "every case was skipped; raise --max-bytes if they or their output are that large";
    return session_.settings.max_time ? "--max-time was over before its first case" : "there was no case to try";
  }

  Baseline baseline_of(const Finding& finding) const {
    Baseline baseline{json::Input{finding.baseline}, finding.baseline_reply,
                      session_.reader.comparison().read(finding.baseline_reply.output)};
    baseline.warm_time = finding.baseline_warm_time;
    if (!finding.expectation.same_result) baseline.again = {.acceptance = true};
    if (finding.verdict.outcome == Outcome::altered) oracle::learn_echoes(baseline, session_.reader);
    return baseline;
  }

  /// Findings from before the program was known to be flaky have had too few repeats.
  void confirm_again() {
    Confirmer& confirmer = session_.confirmer;
    const auto is_crash = [](const Finding& finding) {
      return finding.verdict.outcome == Outcome::crashed && !finding.lacks_baseline();
    };
    const auto crash = std::ranges::find_if(session_.ledger.findings(), is_crash);
    try {
      if (crash != session_.ledger.findings().end() && session_.report.command != "replay")
        confirmer.rule_out_chance(baseline_of(*crash));
    } catch (const Error&) {
      return;  // The program has gone, which a fixture's problem says.
    }
    session_.ledger.withdraw_if([&](Finding& finding) {
      if (finding.lacks_baseline() || !confirmer.needs_more_repeats(finding)) return false;
      const Baseline baseline = baseline_of(finding);
      try {
        if (confirmer.confirm_as_it_is(finding, baseline, Verdict(finding.verdict))) return false;
      } catch (const Error& error) {
        if (finding.is_hint) return true;
        confirmer.record_flaky(baseline, finding.trial(), finding.verdict, finding.reproduced, finding.attempts + 1);
        FixtureResult& last = session_.fixture_result();
        if (last.problem.empty()) {
          last.problem_without_values = "a finding could not be confirmed again";
          last.problem = formatted("{}: {}", last.problem_without_values, error.what());
        }
      }
      for (FixtureResult& fixture : session_.report.fixtures) std::erase(fixture.finding_ids, finding.id);
      return true;
    });
  }

  void add_notes() {
    const finding::Report& report = session_.report;
    if (report.fixtures.empty()) return;
    // A rule of comparison is for the whole service, and need not apply to each operation.
    if (!session_.settings.setup.is_for_service() &&
        std::ranges::any_of(report.fixtures, [](const FixtureResult& fixture) { return fixture.cases > 0; })) {
      for (const std::string& rule : session_.baselines.idle_rules())
        session_.note(formatted("{} matched nothing in the output", visible(rule)));
    }
    for (const std::string& note : session_.settings.programs.front().target->notes()) session_.note(note);
    if (session_.reader.has_found_text()) {
      session_.note(
          "the output for the fixture is not one JSON document, so no output was checked for being valid; --output "
          "says what the program prints");
    }
    if (session_.settings.minimize && !session_.ledger.empty())
      session_.note("each finding's folder has the minimized pair, as baseline.json and input.json");
    if (const std::vector<std::string> unique = session_.runner.unique_members().names(); !unique.empty()) {
      session_.note(
          formatted("the server takes each value of {} only once, so every request had a fresh one of the same form",
                    visible(joined(unique, " and "))));
    }
    if (session_.confirmer.is_flaky()) {
      session_.note("the program sometimes fails at random, so a finding had to repeat at least 25 times");
    } else if (session_.has_failed_in_parallel) {
      session_.note(
          "a failure vanished when run alone, so the program is flaky or not safe to run in parallel; went on with "
          "--jobs 1");
    }
  }

  /// A shard that stopped early is still of the same campaign.
  void identify(std::span<const FixtureSource> untried) {
    if (session_.settings.shard.count <= 1) untried = {};
    for (const FixtureSource& source : untried) {
      try {
        identity_ = hash(source.load().document().source(), identity_);
      } catch (const Error&) {
        continue;  // The other shards have left it out too.
      }
    }
    session_.report.campaign = formatted("{:016x}", identity_);
  }

  Session session_;
  std::uint64_t identity_;
};

}  // namespace

finding::Report run(const Campaign& campaign, std::span<const FixtureSource> fixtures, const Settings& settings) {
  return CampaignRun(campaign.command, campaign.particulars, settings)
      .run(fixtures, [&](Session& session, const Fixture& fixture) {
        FixtureRun test(session, fixture);
        campaign.test(test);
      });
}

finding::Report examine_reply(const std::string& bytes, const target::Reply& reply, const Settings& settings) {
  const std::array source{fixture_from_text(settings.setup.operation, "null")};
  return CampaignRun("fuzz", "", settings).run(source, [&](Session& session, const Fixture& fixture) {
    examine_as_it_is(session, fixture, bytes, reply);
  });
}

finding::Report replay(const Finding& saved, const Settings& settings) {
  // The finding's own bytes stand in for the fixture, which may have changed or gone.
  const std::array source{fixture_from_text(saved.id, "null")};
  return CampaignRun("replay", "", settings).run(source, [&](Session& session, const Fixture&) {
    (saved.lacks_baseline() ? replay_as_it_is : replay_finding)(session, saved);
  });
}

}  // namespace jostle::engine

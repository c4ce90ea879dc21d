#include "engine/campaign.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "engine/session.hpp"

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
  return hash(shell_line(parts));
}

/// One command's work, from its first fixture to its report.
class CampaignRun {
 public:
  CampaignRun(std::string_view command, std::string_view particulars, const Settings& settings)
      : session_(settings), identity_(identity_of(settings, particulars)) {
    session_.report = {.command = std::string(command), .seed = settings.seed, .shard = settings.shard};
    for (const target::Program& program : settings.programs) session_.report.programs.push_back(program.name);
  }

  using Test = std::function<void(Session&, const Fixture&)>;

  finding::Report run(std::span<const FixtureSource> fixtures, const Test& test) {
    finding::Report& report = session_.report;
    try {
      for (const FixtureSource& source : fixtures) {
        const std::size_t done = report.fixtures.size();
        if (done > 0 && session_.is_out_of_time()) {
          session_.note(formatted("--max-time left {} untried", counted(fixtures.size() - done, "fixture")));
          break;
        }
        session_.progress.begin_fixture(done, fixtures.size());
        test_one(source, test);
      }
      if (session_.confirmer.is_flaky()) confirm_again();
    } catch (const os::Stopped&) {
      report.interrupted = true;
      session_.fixture_result().runs = session_.fixture_runs();
    }
    add_notes();
    identify(fixtures.subspan(report.fixtures.size()));
    session_.ledger.move_to(report);
    report.flaky = session_.confirmer.flaky();
    report.runs = session_.workers.runs();
    report.duration = session_.elapsed();
    return std::move(report);
  }

 private:
  void test_one(const FixtureSource& source, const Test& test) {
    const Seconds start = session_.elapsed();
    FixtureResult& result = session_.report.fixtures.emplace_back(FixtureResult{.name = source.name});
    session_.runs_before_fixture = session_.workers.runs();
    std::optional<Fixture> fixture;
    try {
      fixture = source.load();
      identity_ = hash(fixture->document().source(), identity_);
      test(session_, *fixture);
      if (result.cases == 0 && result.skipped > 0 && session_.settings.shard.count == 1)
        throw Untestable("every case was skipped; raise --max-bytes if they or their output are that large");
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
    result.duration = session_.elapsed() - start;
  }

  /// Findings from before the program was known to be flaky have had too few repeats.
  void confirm_again() {
    Confirmer& confirmer = session_.confirmer;
    session_.ledger.withdraw_if([&](Finding& finding) {
      if (finding.attempts >= confirmer.repeats()) return false;
      const Baseline baseline{json::Input{finding.baseline}, finding.baseline_reply,
                              session_.reader.comparison().read(finding.baseline_reply.output)};
      try {
        if (confirmer.confirm(finding, baseline, {finding.input, finding.expectation}, finding.verdict, false))
          return false;
      } catch (const Untestable&) {
        confirmer.record_flaky(finding.verdict, finding.reproduced, finding.attempts + 1);
      }
      for (FixtureResult& fixture : session_.report.fixtures) std::erase(fixture.finding_ids, finding.id);
      return true;
    });
  }

  void add_notes() {
    const finding::Report& report = session_.report;
    if (report.fixtures.empty()) return;
    FixtureResult& last = session_.fixture_result();
    if (std::ranges::any_of(report.fixtures, [](const FixtureResult& fixture) { return fixture.cases > 0; })) {
      for (const std::string& rule : session_.baselines.idle_rules())
        session_.note(formatted("{} matched nothing in the output", visible(rule)));
    } else if (report.shard.count == 1 && !report.interrupted && last.problem.empty()) {
      last.problem = last.problem_without_values =
          session_.is_out_of_time() ? "--max-time was over before the first case" : "there was no case to try";
    }
    if (session_.settings.minimize && !session_.ledger.empty())
      session_.note("each finding's folder has the minimized pair, as baseline.json and input.json");
    if (session_.confirmer.is_flaky()) {
      session_.note(formatted("the program sometimes fails at random, so a finding had to repeat {} times",
                              session_.confirmer.repeats()));
    } else if (session_.workers.jobs() < session_.workers.jobs_at_start()) {
      session_.note(
          "failures vanished when run alone, so the program is not safe to run in parallel; went on with --jobs 1");
    }
  }

  /// A shard that stopped early is still of the same campaign.
  void identify(std::span<const FixtureSource> untried) {
    for (const FixtureSource& source : untried.first(session_.settings.shard.count > 1 ? untried.size() : 0)) {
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

finding::Report replay(const Finding& saved, const Settings& settings) {
  // The finding's own bytes stand in for the fixture, which may have changed or gone.
  const std::array source{fixture_from_text(saved.id, "null")};
  return CampaignRun("replay", "", settings).run(source, [&](Session& session, const Fixture&) {
    const Baseline baseline = session.baselines.establish(saved.baseline);
    session.baselines.run_control(baseline);
    session.fixture_result().cases = 1;
    const Trial trial{saved.input, saved.expectation};
    const Verdict verdict = session.confirmer.reproduce(baseline, trial);
    if (verdict.outcome == Outcome::skipped) throw Untestable("the input or the output passes --max-bytes");
    if (!verdict.failed()) return;
    Finding finding = saved;
    finding.reproduced = finding.attempts = 0;
    if (session.confirmer.confirm(finding, baseline, trial, verdict, true)) session.record(std::move(finding));
  });
}

}  // namespace jostle::engine

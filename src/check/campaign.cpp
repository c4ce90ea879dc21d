#include "check/campaign.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/words.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"

namespace jostle::check {
namespace {

using Clock = std::chrono::steady_clock;

/// What the shards of one campaign must share. Jobs, timeouts and folders may differ between their machines.
std::uint64_t identity_of(const Settings& settings, std::string_view particulars) {
  std::vector<std::string> parts{
      JOSTLE_VERSION, std::string(particulars), settings.rules.select.value_or("-"),
      formatted("{} {} {}", name_of(settings.rules.output), settings.max_bytes, settings.max_cases.value_or(0))};
  for (const Program& program : settings.programs) parts.push_back(program.name);
  for (const auto* list : {&settings.only, &settings.skip, &settings.rules.ignore, &settings.rules.unordered,
                           &settings.rules.tolerance, &settings.crashes.crash_on, &settings.crashes.reject_on})
    parts.push_back(shell_line(*list));
  return hash(shell_line(parts));
}

}  // namespace

Campaign::Campaign(std::string command, const Settings& settings, std::string_view particulars)
    : settings_(&settings),
      examiner_(settings),
      ledger_(settings.programs.at(0).name, settings.keeper),
      report_{.command = std::move(command), .seed = settings.seed, .shard = settings.shard},
      identity_(identity_of(settings, particulars)) {
  for (const Program& program : settings.programs) report_.programs.push_back(program.name);
}

Report Campaign::run(std::span<const FixtureSource> fixtures, const std::function<void(const Fixture&)>& test) {
  fixture_count_ = fixtures.size();
  try {
    for (const FixtureSource& source : fixtures) {
      if (!report_.fixtures.empty() && is_out_of_time()) {
        note(formatted("--max-time left {} untried", counted(fixtures.size() - report_.fixtures.size(), "fixture")));
        break;
      }
      test_one(source, test);
    }
    if (examiner_.is_flaky()) confirm_again();
  } catch (const os::Stopped&) {
    report_.interrupted = true;
    current().runs = current_runs();
  }
  add_notes();
  identify(fixtures.subspan(report_.fixtures.size()));
  ledger_.move_to(report_);
  report_.runs = examiner_.runner().runs();
  report_.duration = Clock::now() - start_;
  return std::move(report_);
}

void Campaign::add_notes() {
  if (report_.fixtures.empty()) return;
  if (std::ranges::any_of(report_.fixtures, [](const FixtureResult& fixture) { return fixture.cases > 0; })) {
    for (const std::string& rule : examiner_.idle_rules())
      note(formatted("{} matched nothing in the output", visible(rule)));
  } else if (settings_->shard.count == 1 && !report_.interrupted && current().problem.empty()) {
    current().problem = current().problem_without_values =
        is_out_of_time() ? "--max-time was over before the first case" : "there was no case to try";
  }
  if (settings_->minimize && !ledger_.findings().empty())
    note("each finding's folder has the minimized pair, as baseline.json and input.json");
  if (left_parallel_ && !examiner_.is_flaky())
    note("failures vanished when run alone, so the program is not safe to run in parallel; went on with --jobs 1");
  if (examiner_.is_flaky())
    note(formatted("the program sometimes fails at random, so a finding had to repeat {} times", examiner_.repeats()));
}

void Campaign::test_one(const FixtureSource& source, const std::function<void(const Fixture&)>& test) {
  const Clock::time_point start = Clock::now();
  FixtureResult& result = report_.fixtures.emplace_back(FixtureResult{.name = source.name});
  runs_before_ = examiner_.runner().runs();
  minimizing_runs_ = 0;
  std::optional<Fixture> fixture;
  try {
    fixture = source.load();
    identity_ = hash(fixture->document().source(), identity_);
    test(*fixture);
    if (result.cases == 0 && result.skipped > 0 && settings_->shard.count == 1)
      throw Untestable("every case was skipped; raise --max-bytes if they or their output are that large");
  } catch (const Untestable& problem) {
    result.problem = formatted("{}: {}", visible(source.name), problem.what());
    result.problem_without_values = formatted("{}: {}", visible(source.name), problem.summary());
  } catch (const Error& error) {
    // A program that cannot be started would fail on every fixture alike, but what is confirmed must not be lost.
    if (fixture && examiner_.runner().runs() == 0) throw;
    result.problem = error.what();
    result.problem_without_values = fixture ? formatted("{}: the program could not be run", visible(source.name))
                                            : result.problem.substr(0, result.problem.find(", near: "));
  }
  result.runs = current_runs();
  result.duration = Clock::now() - start;
}

/// A shard that stopped early is still of the same campaign.
void Campaign::identify(std::span<const FixtureSource> untried) {
  for (const FixtureSource& source : untried.first(settings_->shard.count > 1 ? untried.size() : 0)) {
    try {
      identity_ = hash(source.load().document().source(), identity_);
    } catch (const Error&) {
      continue;  // The other shards have left it out too.
    }
  }
  report_.campaign = formatted("{:016x}", identity_);
}

/// Findings from before the program was known to be flaky have had too few repeats.
void Campaign::confirm_again() {
  std::set<std::string> withdrawn;
  for (Finding& finding : ledger_.findings()) {
    if (finding.attempts >= examiner_.repeats()) continue;
    const Baseline baseline{json::Input{finding.baseline}, finding.baseline_reply,
                            examiner_.comparison().read(finding.baseline_reply.output)};
    try {
      if (confirm(finding, baseline, finding.input, finding.verdict, false)) continue;
    } catch (const Untestable&) {
      record_flaky(finding.verdict, finding.reproduced, finding.attempts + 1);
    }
    withdrawn.insert(finding.id);
    if (settings_->keeper.withdraw) settings_->keeper.withdraw(finding);
  }
  std::erase_if(ledger_.findings(), [&](const Finding& finding) { return withdrawn.contains(finding.id); });
  for (FixtureResult& fixture : report_.fixtures) {
    std::erase_if(fixture.finding_ids, [&](const std::string& id) { return withdrawn.contains(id); });
  }
}

Footing Campaign::begin(const Fixture& fixture, bool like_baseline) {
  Footing footing{.fixture = &fixture};
  if (examiner_.runner().traits().one_line) footing.minified = json::minified(fixture.document());
  examiner_.stop_isolating();
  expect("baseline", 3, 0);
  footing.baseline = examiner_.establish(std::string(footing.document().source()));
  if (like_baseline && !examiner_.takes_it_again(footing.baseline))
    note("the program takes the fixture only once, so it was started again for each case");
  examiner_.control(footing.baseline);
  footing.agreement = programs_agree(fixture, footing.baseline);
  return footing;
}

void Campaign::expect(std::string_view activity, std::uint64_t runs, double done) {
  const auto finished = static_cast<double>(report_.fixtures.size() - 1);
  examiner_.runner().expect(activity, runs, (finished + done) / static_cast<double>(fixture_count_));
}

bool Campaign::admits(std::uint64_t case_number) const {
  if (settings_->max_cases && case_number >= *settings_->max_cases) return false;
  return case_number % settings_->shard.count == settings_->shard.index - 1;
}

bool Campaign::is_out_of_time(double part) const {
  return settings_->max_time && Clock::now() - start_ >= *settings_->max_time * part;
}

bool Campaign::confirm(Finding& finding, const Baseline& baseline, json::Input input, const Verdict& failure,
                       bool patient) {
  if (examiner_.watches_each()) finding.expectation.survival = true;
  Confirmation confirmation = examiner_.confirm(baseline, input, finding.expectation, failure, patient);
  finding.reproduced += confirmation.reproduced;
  finding.attempts += confirmation.attempts;
  if (!confirmation.holds) {
    if (!confirmation.was_slow) record_flaky(std::move(confirmation.verdict), finding.reproduced, finding.attempts);
    return false;
  }
  finding.baseline = baseline.input.bytes;
  finding.baseline_reply = baseline.reply;
  finding.input = std::move(input);
  finding.verdict = std::move(confirmation.verdict);
  return true;
}

bool Campaign::programs_agree(const Fixture& fixture, const Baseline& baseline) {
  if (settings_->programs.size() == 1) return false;
  Finding finding{.id = ledger_.id_of("fixture disagreed"),
                  .place = fixture.place(json::root, 0),
                  .expectation = {.agreement = true}};
  const Verdict verdict = examiner_.examine_alone(baseline, baseline.input, finding.expectation);
  if (verdict.outcome != Outcome::disagreed) return true;
  if (confirm(finding, baseline, baseline.input, verdict, true)) record(std::move(finding));
  note("where the programs disagree on a fixture as it is, they are not compared on its variations");
  return false;
}

Finding& Campaign::record(Finding finding) {
  add_once(current().finding_ids, finding.id);
  return ledger_.add(std::move(finding));
}

void Campaign::use_one_job() {
  examiner_.runner().use_one_job();
  left_parallel_ = true;
}

void Campaign::record_untraced(Verdict death) {
  note(is_out_of_time()
           ? "--max-time ended the search for the case that kills the program"
           : "no case is blamed for the program's death: it takes several, or comes over 0.25 s after the answer");
  record_flaky(std::move(death), 1, 2);
}

void Campaign::record_flaky(Verdict verdict, unsigned reproduced, unsigned attempts) {
  examiner_.distrust();
  const std::string id = ledger_.id_of(formatted("flaky {}", verdict.outcome.name));
  auto known = std::ranges::find(report_.flaky, id, &Finding::id);
  if (known == report_.flaky.end()) known = report_.flaky.insert(known, {.id = id, .verdict = std::move(verdict)});
  known->reproduced += reproduced;
  known->attempts += attempts;
}

}  // namespace jostle::check

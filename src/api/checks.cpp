// The public probe() and fuzz(): between the types that are promised for good and those that the engine uses.
#include <ostream>
#include <vector>

#include "api/schema_access.hpp"
#include "base/format.hpp"
#include "fuzz/fuzz.hpp"
#include "jostle/fuzz.hpp"
#include "jostle/probe.hpp"
#include "probe/probe.hpp"
#include "report/json_report.hpp"
#include "report/quoting.hpp"
#include "report/tested.hpp"
#include "report/text.hpp"
#include "target/executors.hpp"
#include "target/function/function.hpp"
#include "target/programs.hpp"

namespace jostle {
namespace {

struct Tested {
  explicit Tested(const Function& program) : name("function"), target(target::function_target(program)) {}
  explicit Tested(const Command& program) : Tested(target::Spec{.command = program.words, .cwd = program.cwd}) {}
  explicit Tested(target::Spec reached)
      : spec(std::move(reached)), name(target::program_name(spec)), target(target::make_target(spec, nullptr)) {}

  target::Spec spec;
  std::string name;
  std::unique_ptr<target::Target> target;
};

/// Holds a time to the bounds that its flag has.
Seconds checked_time(std::string_view field, Seconds time) {
  try {
    return parse_seconds(formatted("{}", time.count()));
  } catch (const Error& error) {
    fail("{}: {}", field, error.what());
  }
}

finding::FailOn checked_level(std::string_view name) {
  try {
    return finding::parse_fail_on(name);
  } catch (const Error& error) {
    fail("fail_on: {}", error.what());
  }
}

/// From the fields that ProbeOptions and FuzzOptions share.
template <typename Options>
engine::Settings settings_for(const Tested& program, const Options& options) {
  if (options.jobs > engine::most_jobs) fail("jobs: expected at most {}, not {}", engine::most_jobs, options.jobs);
  const Comparing& comparing = options.comparing;
  engine::Settings settings;
  settings.programs = {{program.name, program.target.get()}};
  settings.setup.target = program.spec;
  settings.setup.rules = {compare::parse_output_kind(comparing.output), comparing.select, comparing.ignore,
                          comparing.unordered, comparing.tolerance};
  settings.setup.timeout = checked_time("timeout", options.timeout);
  settings.jobs = options.jobs;
  settings.seed = options.seed;
  settings.only = options.only;
  settings.skip = options.skip;
  settings.setup.control = options.control;
  settings.minimize = options.minimize;
  settings.fail_on = checked_level(options.fail_on);
  settings.setup.schemas.input = detail::SchemaAccess::compiled(options.schema);
  return settings;
}

/// Parsed at once, so that text which is not JSON throws and is not just reported as untested.
std::vector<engine::FixtureSource> only_fixture(std::string_view text, const engine::Settings& settings) {
  if (text.empty() && settings.setup.schemas.input) return {};
  engine::FixtureSource source = engine::fixture_from_text("fixture", std::string(text));
  source.load = [fixture = source.load()] { return fixture; };
  return {std::move(source)};
}

Finding public_finding(const finding::Finding& finding, const finding::Report& report) {
  Finding result{.id = finding.id,
                 .outcome = std::string(finding.verdict.outcome.name),
                 .family = finding.family,
                 .input_pointer = finding.place ? std::optional(finding.place->pointer) : std::nullopt,
                 .output_pointer = finding.verdict.mismatch ? finding.verdict.mismatch->pointer : std::nullopt,
                 .baseline = finding.baseline,
                 .input = finding.input.bytes,
                 .cuts = finding.input.cuts,
                 .rarity = std::string(finding.rarity ? name_of(*finding.rarity) : ""),
                 .rule = finding.verdict.rule,
                 .fails = report::fails(finding, report),
                 .validity = std::string(finding.standing ? name_of(finding.standing->kind) : "")};
  for (const json::Input& earlier : finding.before) result.before.push_back(earlier.bytes);
  return result;
}

Report public_report(const finding::Report& report) {
  const std::string problems = report::problems_text(report);
  Report result{.tested = problems.empty(),
                .runs = report.runs,
                .text = problems + report::text_report(report, false),
                .json = report::json_report(report)};
  for (const finding::Finding& finding : report.findings) result.findings.push_back(public_finding(finding, report));
  for (const finding::Finding& finding : report.flaky) {
    if (report::fails(finding, report)) result.findings.push_back(public_finding(finding, report));
  }
  for (const finding::Finding& hint : report.hints) result.hints.push_back(public_finding(hint, report));
  for (const finding::ReplyGroup& group : report::replies_of(report))
    result.replies.push_back({group.count, group.kind, group.text, report::example_text(group.family, group.example)});
  if (const auto mutations = report::mutations_of(report)) {
    result.mutations_tried = mutations->tried;
    result.mutations_possible = mutations->possible;
  }
  return result;
}

Report run_probe(std::string_view fixture, const Tested& program, const ProbeOptions& options) {
  const engine::Settings settings = settings_for(program, options);
  return public_report(probing::probe(only_fixture(fixture, settings), settings, options.enrich));
}

Report run_fuzz(std::string_view fixture, const Tested& program, const FuzzOptions& options) {
  if (options.max_cases == 0U) fail("max_cases: expected at least 1, not 0");
  engine::Settings settings = settings_for(program, options);
  settings.setup.crashes = {options.crash_on, options.reject_on};
  settings.setup.schemas.output = detail::SchemaAccess::compiled(options.output_schema);
  settings.setup.rules.may_be_text = options.comparing.output == Comparing().output;
  settings.max_cases = options.max_cases;
  if (options.max_time) settings.max_time = checked_time("max_time", *options.max_time);
  const fuzzing::FuzzSettings fuzzing{.at = options.at,
                                      .except = options.except,
                                      .must_reject = options.must_reject,
                                      .ignores_unknown = options.ignores_unknown,
                                      .generate = options.generate,
                                      .keeps = options.keeps,
                                      .learn = options.learn,
                                      .words = options.words,
                                      .corpus = options.corpus,
                                      .must_accept = options.must_accept};
  return public_report(fuzzing::fuzz(only_fixture(fixture, settings), settings, fuzzing));
}

}  // namespace

Report probe(std::string_view fixture, const Function& program, const ProbeOptions& options) {
  return run_probe(fixture, Tested(program), options);
}

Report probe(std::string_view fixture, const Command& program, const ProbeOptions& options) {
  return run_probe(fixture, Tested(program), options);
}

Report fuzz(std::string_view fixture, const Function& program, const FuzzOptions& options) {
  return run_fuzz(fixture, Tested(program), options);
}

Report fuzz(std::string_view fixture, const Command& program, const FuzzOptions& options) {
  return run_fuzz(fixture, Tested(program), options);
}

std::ostream& operator<<(std::ostream& out, const Report& report) { return out << report.text; }

}  // namespace jostle

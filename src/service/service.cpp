#include "service/service.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/http_status.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "engine/campaign.hpp"
#include "engine/unique/unique_members.hpp"
#include "finding/merge.hpp"
#include "json/parse.hpp"
#include "oracle/verdict.hpp"
#include "os/stop.hpp"
#include "probe/probe.hpp"
#include "service/budget.hpp"
#include "service/choices.hpp"
#include "service/notes.hpp"

namespace jostle::service {
namespace {

using finding::Finding;
using finding::Report;

constexpr auto finding_lists = std::array{&Report::findings, &Report::hints, &Report::accepted, &Report::flaky};

/// Of an operation's least share, `probe` gets at most this. It needs only about a hundred cases.
constexpr double part_for_probe = 0.5;

/// Operations with a smaller share of cases each get just that, or the first ones would leave the last with none.
constexpr double fewest_cases_to_lend = 30;

/// A body with more values has more to mutate, but a large one repeats itself.
double weight_of(const json::Document& fixture) {
  return std::sqrt(10.0 + std::min<json::TokenId>(fixture.size(), 400));
}

/// A service may limit the size of a body, as most frameworks do by themselves.
bool is_size_limit(const Finding& finding) {
  const oracle::Verdict& verdict = finding.verdict;
  return verdict.outcome == oracle::Outcome::rejected && !verdict.replies.empty() &&
         verdict.replies.front().code == http_status::content_too_large;
}

/// The engine has to take such a refusal for a failure, to try the spellings that shared its run without the large one.
void drop_size_limits(Report& part) {
  for (const Finding& finding : part.findings) {
    if (!is_size_limit(finding)) continue;
    std::erase(part.fixtures.front().finding_ids, finding.id);
    add_once(part.notes, "large bodies got HTTP 413, which is taken for a limit of the service");
  }
  std::erase_if(part.findings, is_size_limit);
  std::erase_if(part.flaky, is_size_limit);
}

/// What one part of an operation's test may use. Either may be unbounded.
struct Allowance {
  std::optional<std::uint64_t> cases;
  std::optional<Seconds> time;

  Allowance part(double share) const {
    Allowance own = *this;
    if (cases)
      own.cases = std::min(*cases, std::max<std::uint64_t>(
                                       1, static_cast<std::uint64_t>(std::round(share * static_cast<double>(*cases)))));
    if (time) own.time = *time * share;
    return own;
  }
  bool is_empty() const { return cases == 0U || (time && *time <= Seconds(0)); }
};

class ServiceRun {
 public:
  ServiceRun(const Survey& survey, const engine::Settings& settings, const ServiceSettings& service)
      : survey_(&survey),
        settings_(&settings),
        service_(&service),
        names_(divide_names(settings)),
        start_(settings.clock->now() - survey.duration),
        cases_left_(settings.max_cases) {
    for (const Operation& operation : survey.operations) {
      if (operation.fixture)
        weights_.push_back(weight_of(fixtures_.emplace_back(json::parse(*operation.fixture, operation.name))));
    }
    expect_patterns_to_match(fixtures_, service.fuzzing);
    if (!settings.max_cases && !settings.max_time) cases_left_ = fuzzing::default_cases * fixtures_.size();
  }

  Report run() {
    for (const Operation& operation : survey_->operations) {
      if (is_interrupted()) break;
      if (!operation.problem.empty())
        add_problem(operation.name, operation.problem, operation.evidence, !operation.is_cut_off);
      if (operation.fixture) test_fixture(operation);
      for (const PlainRequest& request : operation.plain_requests) examine(operation, request);
    }
    return report();
  }

 private:
  bool is_interrupted() const { return survey_->interrupted || (!parts_.empty() && parts_.back().interrupted); }

  Allowance rest() const {
    const Seconds elapsed = settings_->clock->now() - start_;
    return {cases_left_, settings_->max_time ? std::optional(*settings_->max_time - elapsed) : std::nullopt};
  }

  void add_problem(const std::string& name, std::string_view summary, std::string_view evidence, bool is_excused) {
    const std::string problem = formatted("{}: {}", visible(name), summary);
    parts_.push_back({.fixtures = {{.name = name,
                                    .problem = problem + std::string(evidence),
                                    .problem_without_values = problem,
                                    .is_excused = is_excused}}});
  }

  /// Runs one command of the engine on one operation.
  Report& run_part(const std::string& name, const Route& route, const Allowance& allowance, const Names& names,
                   const std::function<Report(const engine::Settings&)>& command) {
    engine::Settings settings = *settings_;
    settings.setup.target = route.spec;
    settings.setup.schemas = route.schemas;
    settings.setup.rules = route.rules;
    settings.setup.operation = name;
    settings.setup.unique = route.unique;
    settings.programs = {{settings_->programs.front().name, route.target.get()}};
    settings.max_cases = allowance.cases;
    settings.max_time = allowance.time;
    settings.only = names.only;
    settings.skip = names.skip;
    const auto setup = std::make_shared<const finding::Setup>(settings.setup);
    const auto complete = [&](Finding& finding) {
      finding.operation = name;
      finding.setup = setup;
    };
    settings.store.save = [&](Finding& finding) {
      complete(finding);
      if (settings_->store.save && !is_size_limit(finding)) settings_->store.save(finding);
    };
    if (settings_->on_progress) settings.on_progress = [&](const engine::Progress& own) { show_progress(own); };
    try {
      parts_.push_back(command(settings));
    } catch (const Error& error) {
      add_problem(name, "it could not be run", formatted(": {}", error.what()), false);
    }
    Report& part = parts_.back();
    drop_size_limits(part);
    for (const auto list : finding_lists) std::ranges::for_each(part.*list, complete);
    runs_ += part.runs;
    return part;
  }

  void show_progress(const engine::Progress& own) {
    const double done = (static_cast<double>(tested_) + own.done) / static_cast<double>(fixtures_.size() + 1);
    done_ = std::max(done_, done);
    settings_->on_progress({own.activity, runs_ + own.runs, done_});
  }

  /// Shards must divide the same cases, so what one of them has used cannot count.
  void spend(const Report& part, const Allowance& allowance) {
    if (!cases_left_ || !allowance.cases) return;
    const finding::FixtureResult& result = part.fixtures.front();
    *cases_left_ -=
        settings_->shard.count > 1 ? *allowance.cases : std::min(*allowance.cases, result.cases + result.skipped);
  }

  void test_fixture(const Operation& operation) {
    Share share = share_of_rest(std::span(weights_).subspan(tested_));
    const bool is_scarce = cases_left_ && share.even * static_cast<double>(*cases_left_) < fewest_cases_to_lend;
    if (settings_->shard.count > 1 || is_scarce) share.least = share.most = share.even;
    std::optional<fuzzing::FuzzSettings> fuzzing =
        names_.fuzz ? settings_for(fixtures_[tested_], service_->fuzzing) : std::nullopt;
    const Allowance before = rest();
    const std::size_t first_part = parts_.size();
    if (before.is_empty()) {
      const std::string_view bound = cases_left_ == 0U ? "--max-cases" : "--max-time";
      add_problem(operation.name, formatted("{} was used up before its first case", bound), "", false);
    } else if (!names_.probe && !fuzzing) {
      add_problem(operation.name, "--at matches nothing in its body", "", true);
    } else {
      if (names_.probe) probe(operation, before.part(share.least * (fuzzing ? part_for_probe : 1)));
      if (fuzzing && tested_ + 1 < fixtures_.size()) fuzzing->least_part = share.least / share.most;
      // Confirming what `probe` has found can take any time, which all that follow have to pay for together.
      Allowance allowance = rest().part(share.most);
      if (cases_left_) {
        const std::uint64_t own = before.part(share.most).cases.value_or(0);
        allowance.cases = own - std::min(own, before.cases.value_or(0) - *cases_left_);
      }
      if (fuzzing && !is_interrupted()) fuzz(operation, allowance, std::move(*fuzzing));
      excuse_own_problems(operation, std::span(parts_).subspan(first_part));
    }
    ++tested_;
  }

  /// What is wrong with one operation, such as a result that varies, counts as if it had never worked. A
  /// server that has gone, a login that has expired, a bound that is used up and a failure that could not be examined
  /// are wrong with the run.
  void excuse_own_problems(const Operation& operation, std::span<Report> parts) {
    const auto has_problem = [](const Report& part) { return !part.fixtures.front().problem.empty(); };
    const auto is_excusable = [](const Report& part) {
      return part.runs > 0 && part.flaky.empty() &&
             part.fixtures.front().problem_without_values.find("--max-time") == std::string::npos;
    };
    if (std::ranges::none_of(parts, has_problem)) {
      is_any_tested_ = true;
    } else if (!is_interrupted() && std::ranges::all_of(parts, is_excusable) && still_works(operation)) {
      for (Report& part : parts) part.fixtures.front().is_excused = has_problem(part);
    }
  }

  bool still_works(const Operation& operation) const {
    const std::string fixture = operation.fixture.value_or("");
    try {
      const std::unique_ptr<target::Worker> worker = operation.route.target->open();
      worker->refresh();
      const auto send = [&](std::string_view bytes) {
        return worker->run({.bytes = bytes, .timeout = settings_->setup.timeout});
      };
      return engine::UniqueMembers(operation.route.unique).send_fresh(fixture, fixture, send).succeeded();
    } catch (const Error&) {
      return false;
    } catch (const os::Stopped&) {
      return false;
    }
  }

  void probe(const Operation& operation, const Allowance& allowance) {
    const std::array fixture{engine::fixture_from_text(operation.name, operation.fixture.value_or(""))};
    const auto command = [&](const engine::Settings& settings) {
      return probing::probe(fixture, settings, service_->enrich);
    };
    spend(run_part(operation.name, operation.route, allowance, names_.probe.value_or(Names()), command), allowance);
  }

  void fuzz(const Operation& operation, const Allowance& allowance, fuzzing::FuzzSettings fuzzing) {
    if (allowance.is_empty())
      return add_problem(operation.name, "--max-cases or --max-time was used up before its first mutation", "", false);
    const Names names = names_.fuzz.value_or(Names());
    if (!fuzzing.corpus.empty()) fuzzing.corpus += formatted("/{:08x}", hash(operation.name) >> 32);
    fuzzing.pinned = operation.pinned;
    add_schema_promise(fuzzing, operation.route.schemas, names, fixtures_[tested_]);
    const std::array fixture{engine::fixture_from_text(operation.name, operation.fixture.value_or(""))};
    const auto command = [&](const engine::Settings& settings) { return fuzzing::fuzz(fixture, settings, fuzzing); };
    spend(run_part(operation.name, operation.route, allowance, names, command), allowance);
  }

  bool is_known(const Finding& plain) const {
    return std::ranges::any_of(std::span(parts_).first(parts_.size() - 1), [&](const Report& part) {
      return std::ranges::any_of(part.findings,
                                 [&](const Finding& known) { return known.id == plain.id && known.before.empty(); });
    });
  }

  /// A failure that the survey has seen must not be lost for want of time.
  void examine(const Operation& operation, const PlainRequest& request) {
    if (is_interrupted()) return;
    Report& part = run_part(operation.name, request.route, {}, {}, [&](engine::Settings settings) {
      settings.shard = {};
      return engine::examine_reply(request.bytes, request.reply, settings);
    });
    // An edit says more than a whole request, unless it needs earlier cases too.
    std::erase_if(part.findings, [this](const Finding& plain) { return is_known(plain); });
    const bool is_its_one_case =
        !operation.fixture && operation.problem.empty() && &request == &operation.plain_requests.back();
    if (is_its_one_case) return;
    part.fixtures.front().cases = 0;
    part.fixtures.front().tally = {};
  }

  /// What the shards of one campaign must share.
  std::string identity() const {
    const fuzzing::FuzzSettings& fuzzing = service_->fuzzing;
    std::vector<std::string> parts{
        JOSTLE_VERSION, settings_->programs.front().name,
        formatted("{} {} {}", settings_->max_cases.value_or(0), fuzzing.learn, service_->enrich)};
    for (const auto* list : {&settings_->only, &settings_->skip, &fuzzing.at, &fuzzing.except, &fuzzing.must_reject})
      parts.push_back(shell_line(*list));
    for (const Operation& operation : survey_->operations) parts.push_back(operation.name);
    return formatted("{:016x}", hash(shell_line(parts)));
  }

  Report report() const {
    Report all = finding::join_parts(parts_);
    all.command = settings_->setup.command;
    all.seed = settings_->seed;
    all.shard = settings_->shard;
    all.campaign = identity();
    all.programs = {settings_->programs.front().name};
    all.runs += survey_->runs;
    all.duration = settings_->clock->now() - start_;
    all.interrupted = is_interrupted();
    all.fail_on = settings_->fail_on;
    for (finding::FixtureResult& fixture : all.fixtures) fixture.is_excused = fixture.is_excused && is_any_tested_;
    all.notes = survey_->notes;
    for (const std::string& note : notes_of(parts_)) add_once(all.notes, note);
    // `probe` keeps a crash on other values as flaky, and `fuzz` then finds its edit.
    std::erase_if(all.flaky, [&](const Finding& flaky) {
      const auto explains = [&](const Finding& finding) {
        return finding.operation == flaky.operation && finding.verdict.same_failure(flaky.verdict);
      };
      return std::ranges::any_of(parts_, [&](const Report& part) {
        return std::ranges::any_of(part.findings, explains) || std::ranges::any_of(part.accepted, explains);
      });
    });
    return all;
  }

  const Survey* survey_;
  const engine::Settings* settings_;
  const ServiceSettings* service_;
  DividedNames names_;
  Seconds start_;
  std::optional<std::uint64_t> cases_left_;
  std::vector<json::Document> fixtures_;
  std::vector<double> weights_;  ///< For each fixture.
  std::size_t tested_ = 0;       ///< Fixtures.
  std::vector<Report> parts_;    ///< Each has one fixture.
  std::uint64_t runs_ = 0;
  double done_ = 0;
  bool is_any_tested_ = false;  ///< With cases, and without a problem.
};

}  // namespace

void validate(const ServiceSettings& service, const engine::Settings& settings) {
  const std::optional<Names> names = divide_names(settings).fuzz;
  if (!names) return;
  engine::Settings own = settings;
  // Whether there is a schema depends on the operation.
  own.only = std::ranges::count(names->only, "schema") > 0 ? std::vector<std::string>() : names->only;
  own.skip = names->skip;
  fuzzing::FuzzSettings fuzzing = service.fuzzing;
  std::erase(fuzzing.must_reject, "invalid");
  std::erase(fuzzing.must_accept, "valid");
  fuzzing::validate(fuzzing, own);
}

Report test_service(const Survey& survey, const engine::Settings& settings, const ServiceSettings& service) {
  return ServiceRun(survey, settings, service).run();
}

}  // namespace jostle::service

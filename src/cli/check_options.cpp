#include "cli/check_options.hpp"

#include "base/format.hpp"
#include "base/shell_words.hpp"
#include "cli/compare_options.hpp"
#include "cli/target_options.hpp"

namespace jostle::cli {
namespace {

finding::Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) fail("expected I/N, such as 1/4, not '{}'", visible(text));
  const std::uint64_t count = parse_count(text.substr(slash + 1), 1, 1'000'000);
  return {parse_count(text.substr(0, slash), 1, count), count};
}

std::vector<Option> running_options(CheckOptions& values) {
  engine::Settings& settings = values.settings;
  return {
      {"timeout", "SECONDS", "How long one run may take (10)",
       [&](const std::string& text) { values.settings.setup.timeout = parse_seconds(text); }},
      {"jobs", "N", "How many runs at once (all cores)",
       [&](const std::string& text) {
         settings.jobs = static_cast<unsigned>(parse_count(text, 1, engine::most_jobs));
       }},
      {"seed", "S", "The same seed gives the same cases",
       [&](const std::string& text) { values.seed = parse_count(text); }},
      {"max-cases", "N", "Explore at most N cases, over all shards",
       [&](const std::string& text) { settings.max_cases = parse_count(text, 1); }},
      {"max-time", "SECONDS", "End the whole run after this time, with what was found",
       [&](const std::string& text) { settings.max_time = parse_seconds(text); }},
      {"shard", "I/N", "Explore only the Ith of N parts of the cases",
       [&](const std::string& text) { settings.shard = parse_shard(text); }},
      {"no-control", "", "Go on even if the program seems to ignore its input",
       [&](const std::string&) { values.settings.setup.control = false; }},
  };
}

}  // namespace

void expect_seed_for_shard(const CheckOptions& values) {
  if (values.settings.shard.count > 1 && !values.seed)
    fail("--shard needs --seed, the same for every shard, so that they divide the same cases");
}

Option findings_folder_option(std::string& folder) {
  const auto set = [&folder](const std::string& text) { folder = folder_value(text); };
  return {.name = "findings-dir",
          .value = "DIR",
          .help = "Where findings are saved (.jostle)",
          .set = set,
          .group = "Reporting"};
}

Option fail_on_option(std::string help, std::function<void(finding::FailOn)> set) {
  return {.name = "fail-on",
          .value = "everyday|unusual|extreme|hint",
          .help = std::move(help),
          .set = [set = std::move(set)](const std::string& text) { set(finding::parse_fail_on(text)); },
          .group = "Reporting"};
}

void add_check_options(std::vector<Option>& options, CheckOptions& values) {
  for (Option& option : running_options(values)) options.emplace_back(std::move(option)).group = "Running";
  add_target_options(options, values.settings.setup.target);
  add_compare_options(options, values.settings.setup.rules);
  options.push_back(
      {.name = "against",
       .value = "COMMAND",
       .help = "Another program that must give the same answers",
       .set = [&](const std::string& text) { values.settings.setup.against.push_back(split_words(text)); },
       .repeatable = true,
       .group = options.back().group});
  add_crash_options(options, values.settings.setup.crashes);
  options.push_back(fail_on_option("The rarest findings that fail the run (extreme)",
                                   [&](finding::FailOn level) { values.settings.fail_on = level; }));
  add_output_options(options, values.output);
  options.push_back(findings_folder_option(values.findings_folder));
  options.push_back({.name = "name",
                     .value = "NAME",
                     .help = "The program's name, from which finding ids are made",
                     .set = [&](const std::string& text) { values.name = text; },
                     .group = "Reporting"});
  options.push_back({.name = "minimize",
                     .help = "Also drop the members and elements that a finding does not need",
                     .set = [&](const std::string&) { values.settings.minimize = true; },
                     .group = "Reporting"});
}

}  // namespace jostle::cli

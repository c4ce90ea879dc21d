#include "cli/service_options.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/console.hpp"
#include "cli/fuzz_options.hpp"
#include "cli/target_options.hpp"

namespace jostle::cli {

std::vector<Option> service_options(ServiceValues& values, std::initializer_list<std::string_view> for_target) {
  const char* const group = "Operations (in a NAME, * is any text)";
  std::vector<Option> options{
      {.name = "list",
       .help = "Print the operations, and test nothing",
       .set = [&values](const std::string&) { values.list = true; },
       .group = group},
      list_option(group, "operation", "NAME", "Test only these", values.selection.only),
      list_option(group, "skip-operation", "NAME", "Never send these anything", values.selection.skip)};
  std::ranges::move(fuzz_options(values.service.fuzzing, values.check.settings), std::back_inserter(options));
  const auto named = [&](std::string_view name) { return std::ranges::find(options, name, &Option::name); };
  named("only")->help = "Only these spellings, mutagens or sets";
  named("skip")->help = "Not these spellings, mutagens or sets";
  options.push_back({.name = "no-enrich",
                     .help = "Do not add emoji, signs, elements and the like to a body before it is respelled",
                     .set = [&values](const std::string&) { values.service.enrich = false; },
                     .group = named("only")->group});
  add_check_options(options, values.check);
  named("jobs")->help = "How many runs at once (1)";

  target::Spec unused;
  std::vector<Option> of_targets;
  add_target_options(of_targets, unused);
  std::erase_if(options, [&](const Option& option) {
    const bool chooses_executor =
        std::ranges::count(of_targets, option.name, &Option::name) > 0 && option.group != "Running";
    return option.name == "output-schema" || option.name == "against" ||
           (chooses_executor && std::ranges::count(for_target, option.name) == 0);
  });
  return options;
}

PreparedCheck prepare_service(const std::shared_ptr<ServiceValues>& values, const Arguments& arguments,
                              SurveyService survey) {
  expect_seed_for_shard(values->check);
  service::validate(values->service, values->check.settings);
  const auto check = [values, survey = std::move(survey)](std::span<const engine::FixtureSource>,
                                                          engine::Settings settings) {
    settings.seed = choose_seed(values->check.seed);
    return service::test_service(survey(settings), settings, values->service);
  };
  return {
      .options = values->check, .arguments = arguments, .check = check, .is_partial = true, .reads_fixtures = false};
}

void add_listing(Command& command, const std::shared_ptr<ServiceValues>& values,
                 std::function<std::string(const Arguments&)> list) {
  command.remove_old_reports = [remove = command.remove_old_reports](const RawArguments& raw) {
    if (std::ranges::count(raw.words, "--list") == 0) remove(raw);
  };
  command.run = [values, list = std::move(list), run = command.run](const Arguments& arguments) {
    if (!values->list) return run(arguments);
    print(list(arguments));
    return exit_passed;
  };
}

}  // namespace jostle::cli

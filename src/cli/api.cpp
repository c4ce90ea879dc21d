#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api_description/read.hpp"
#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/service_options.hpp"
#include "service/http/survey.hpp"
#include "target/header.hpp"
#include "target/programs.hpp"

namespace jostle::cli {
namespace {

void add_api_options(std::vector<Option>& options, finding::Setup& setup) {
  const auto url = std::ranges::find(options, "url", &Option::name);
  url->value = "BASE";
  url->help = "Where the service is; ${NAME} is read from the environment";
  const auto set_rate = [&setup](const std::string& text) {
    const std::optional<double> rate = real_number(text);
    if (!rate || !(*rate >= target::lowest_rate && *rate <= 1e9))
      fail("expected a number of requests a second, such as 20 or 0.5, not '{}'", visible(text));
    setup.target.rate = *rate;
  };
  const std::string group = url->group;
  options.push_back(
      {.name = "rate", .value = "N", .help = "Send at most N requests a second", .set = set_rate, .group = group});
  options.push_back(
      list_option("HTTP", "ref", "URI=PATH", "Where the references under this prefix lie", setup.schemas.refs));
}

api_description::Description description_for(const Arguments& arguments, const finding::Setup& setup) {
  return api_description::read_description(arguments.operands.front(),
                                           {setup.schemas.refs, target::expanded_url(setup.target.url)});
}

void expect_one_file(const Arguments& arguments) {
  if (arguments.operands.size() != 1)
    fail(
        "name one OpenAPI document, HAR or file of curl commands, as in: jostle api openapi.json --url "
        "http://localhost:8080");
}

}  // namespace

Command api_command() {
  const auto values = std::make_shared<ServiceValues>();
  Command command{.name = "api",
                  .summary = "Run probe and fuzz on every operation of an HTTP service",
                  .usage =
                      "FILE --url BASE [options]\n\nFILE is OpenAPI 2.0 to 3.1 in JSON or YAML, a HAR, or a text of "
                      "curl commands.\n"
                      "Only --url is contacted, and only what the run has made is updated or deleted.\n"
                      "It runs 1,000 cases for each JSON body, unless --max-cases or --max-time bounds the whole run.\n"
                      "Exit status: 0 no new finding, 1 a finding, 2 could not test.",
                  .example = "jostle api openapi.json --url http://localhost:8080",
                  .options = service_options(*values, {"url", "header", "start", "ready", "log"}),
                  .common = {"url", "header", "start", "list", "operation", "max-time", "fail-on", "report"},
                  .operands_key = "file"};
  add_api_options(command.options, values->check.settings.setup);
  make_check(command, [values](const Arguments& arguments) {
    expect_one_file(arguments);
    const finding::Setup& setup = values->check.settings.setup;
    if (setup.target.url.empty())
      fail("give --url, the address at which the service answers; a host that the file names is never contacted");
    if (values->check.name.empty()) values->check.name = target::program_name({.command = arguments.operands});
    const auto description = std::make_shared<const api_description::Description>(description_for(arguments, setup));
    return prepare_service(values, arguments, [values, description](const engine::Settings& settings) {
      return service::survey_api(*description, values->selection, settings);
    });
  });
  add_listing(command, values, [values](const Arguments& arguments) {
    expect_one_file(arguments);
    const api_description::Description description = description_for(arguments, values->check.settings.setup);
    for (const std::string& note : description.notes) print_note(formatted("jostle: {}\n", note));
    return service::list_operations(description, values->selection);
  });
  return command;
}

}  // namespace jostle::cli

#include <memory>

#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/service_options.hpp"
#include "service/mcp/tool_survey.hpp"
#include "service/mcp/tools.hpp"

namespace jostle::cli {
namespace {

void expect_a_server(const Arguments& arguments) {
  if (arguments.program.empty() || !arguments.operands.empty())
    fail("put the server's command after --, as in: jostle mcp -- node server.mjs");
}

}  // namespace

Command mcp_command() {
  const auto values = std::make_shared<ServiceValues>();
  Command command{
      .name = "mcp",
      .summary = "Run probe and fuzz on every tool of an MCP server",
      .usage =
          "[options] -- COMMAND...\n\nThe COMMAND starts a server on stdio. Its tools really run, so give it data that "
          "may be lost.\n"
          "A tool that says it is destructive or open-world is left out, unless --operation names it in full.\n"
          "It runs 1,000 cases for each tool, unless --max-cases or --max-time says otherwise.\n"
          "Exit status: 0 no new finding, 1 a finding, 2 could not test.",
      .example = "jostle mcp -- node server.mjs",
      .takes_program = true,
      .options = service_options(*values, {}),
      .common = {"list", "operation", "max-time", "fail-on", "report"}};
  command.operands_key.clear();
  make_check(command, [values](const Arguments& arguments) {
    expect_a_server(arguments);
    // Such text makes no call, and would only use up cases.
    values->check.settings.skip.emplace_back("malformed,byte-order-mark,extreme-depth");
    return prepare_service(values, arguments, [values](const engine::Settings& settings) {
      return service::survey_tools(settings, values->selection);
    });
  });
  add_listing(command, values, [values](const Arguments& arguments) {
    expect_a_server(arguments);
    finding::Setup setup = values->check.settings.setup;
    setup.target.command = arguments.program;
    return service::tool_list(service::list_tools(setup, nullptr), values->selection);
  });
  return command;
}

}  // namespace jostle::cli

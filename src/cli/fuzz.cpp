#include "fuzz/fuzz.hpp"

#include <memory>

#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/fuzz_options.hpp"
#include "cli/run_check.hpp"
#include "cli/schema_options.hpp"

namespace jostle::cli {
namespace {

struct FuzzValues {
  CheckOptions check;
  fuzzing::FuzzSettings fuzzing;
};

}  // namespace

Command fuzz_command() {
  const auto values = std::make_shared<FuzzValues>();
  values->check.settings.setup.rules.may_be_text = true;
  Command command{.name = "fuzz",
                  .summary = "Send other values; the program must not crash, hang or accept what it should refuse",
                  .usage =
                      "[FIXTURE...] [options] -- COMMAND...\n\nA FIXTURE is a JSON file, - for stdin, a folder of "
                      "*.json and *.jsonc, or a .jsonl or .ndjson file.\n"
                      "It runs 1,000 cases, unless --max-cases or --max-time says otherwise.\n"
                      "Exit status: 0 no new finding, 1 a finding, 2 could not test.",
                  .example = "jostle fuzz order.json --must-reject malformed -- ./bill",
                  .takes_program = true,
                  .options = fuzz_options(values->fuzzing, values->check.settings),
                  .common = {"call", "url", "schema", "max-time", "max-cases", "seed", "fail-on", "report"}};
  add_schema_options(command.options, "Also make cases from this JSON Schema, or its FILE#POINTER",
                     values->check.settings.setup.schemas);
  add_check_options(command.options, values->check);
  make_check(command, [values](const Arguments& arguments) -> PreparedCheck {
    schema::Choice& schemas = values->check.settings.setup.schemas;
    schemas.compile();
    if (arguments.operands.empty() && !values->fuzzing.generate && !schemas.input)
      fail("name a fixture or give --generate SIZE or --schema FILE, as in: jostle fuzz order.json -- ./bill");
    expect_seed_for_shard(values->check);
    fuzzing::validate(values->fuzzing, values->check.settings);
    const auto fuzz = [values](std::span<const engine::FixtureSource> fixtures, engine::Settings settings) {
      settings.seed = choose_seed(values->check.seed);
      return fuzzing::fuzz(fixtures, settings, values->fuzzing);
    };
    // The cases are a sample, so a finding that does not show may still be there.
    return {values->check, arguments, fuzz, true, {values->fuzzing.corpus}};
  });
  return command;
}

}  // namespace jostle::cli

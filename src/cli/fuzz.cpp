#include "fuzz/fuzz.hpp"

#include <memory>

#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_check.hpp"
#include "cli/schema_options.hpp"

namespace jostle::cli {
namespace {

struct FuzzValues {
  CheckOptions check;
  fuzzing::FuzzSettings fuzzing;
};

std::vector<Option> fuzz_options(FuzzValues& values) {
  fuzzing::FuzzSettings& fuzzing = values.fuzzing;
  engine::Settings& settings = values.check.settings;
  const char* const cases = "Cases (in a PATTERN, * is one level of a JSON Pointer and ** any number)";
  const char* const learning = "Learning";
  const char* const promises = "Promises";
  return {
      list_option(cases, "only", "NAMES", "Only these mutagens or sets; see `jostle mutate --list`", settings.only),
      list_option(cases, "skip", "NAMES", "Not these mutagens or sets", settings.skip),
      list_option(cases, "at", "PATTERN", "Mutate only in these values", fuzzing.at),
      list_option(cases, "except", "PATTERN", "Not in these values", fuzzing.except),
      {.name = "generate",
       .value = "SIZE",
       .help = "Also send random documents of this size, and their byte mutants",
       .set = [&fuzzing](const std::string& text) { fuzzing.generate = parse_size(text, 1, json::max_document_bytes); },
       .group = cases},
      {.name = "no-learn",
       .help = "Make no cases from the program's replies and words",
       .set = [&fuzzing](const std::string&) { fuzzing.learn = false; },
       .group = learning},
      list_option(learning, "words", "PATH", "Also take member names and values from this file or folder",
                  fuzzing.words),
      {.name = "corpus",
       .value = "DIR",
       .help = "Start from the documents in this folder, and keep those that got a new reply there",
       .set =
           [&fuzzing](const std::string& text) {
             if (text.empty()) fail("expected a folder");
             fuzzing.corpus = text;
           },
       .group = learning},
      list_option(promises, "must-reject", "WHAT",
                  "The program must refuse malformed, invalid, remove:PATTERN or retype:PATTERN", fuzzing.must_reject),
      list_option(promises, "must-accept", "valid", "The program must accept what is valid by --schema",
                  fuzzing.must_accept),
      schema_file_option(promises, "output-schema", "The program's output must be valid by this schema",
                         settings.setup.schemas.output_location),
      list_option(promises, "keeps", "PATTERN", "These values must come back whole in the reply", fuzzing.keeps),
      {.name = "ignores-unknown",
       .help = "An added member must not change the result",
       .set = [&fuzzing](const std::string&) { fuzzing.ignores_unknown = true; },
       .group = promises},
  };
}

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
                  .options = fuzz_options(*values)};
  add_schema_options(command.options, "Also make cases from this JSON Schema, or its FILE#POINTER",
                     values->check.settings.setup.schemas);
  add_check_options(command.options, values->check);
  make_check(command, [values](const Arguments& arguments) -> PreparedCheck {
    schema::Choice& schemas = values->check.settings.setup.schemas;
    schemas.compile();
    if (arguments.operands.empty() && !values->fuzzing.generate && !schemas.input)
      fail("name a fixture or give --generate SIZE or --schema FILE, as in: jostle fuzz order.json -- ./bill");
    if (values->check.settings.shard.count > 1 && !values->check.seed)
      fail("--shard needs --seed, the same for every shard, so that they divide the same cases");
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

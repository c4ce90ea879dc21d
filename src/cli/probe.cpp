#include "probe/probe.hpp"

#include <memory>

#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/run_check.hpp"
#include "cli/schema_options.hpp"
#include "cli/spelling_options.hpp"
#include "spell/plan.hpp"

namespace jostle::cli {

Command probe_command() {
  struct Values {
    CheckOptions check;
    bool enrich = true;
  };
  const auto values = std::make_shared<Values>();
  Command command{.name = "probe",
                  .summary = "Write the same value in other ways; the result must not change",
                  .usage =
                      "FIXTURE... [options] -- COMMAND...\n\nA FIXTURE is a JSON file, - for stdin, a folder of "
                      "*.json and *.jsonc, or a .jsonl or .ndjson file.\n"
                      "Exit status: 0 no new finding, 1 a finding, 2 could not test.",
                  .example = "jostle probe order.json -- ./bill",
                  .takes_program = true,
                  .options = spelling_options(values->check.settings.only, values->check.settings.skip),
                  .common = {"call", "url", "output", "ignore", "max-time", "report"}};
  command.options.push_back({.name = "no-enrich",
                             .help = "Do not add emoji, signs, elements and the like to the fixture",
                             .set = [values](const std::string&) { values->enrich = false; },
                             .group = "Spellings"});
  add_schema_options(command.options, "Add the members of this JSON Schema, or its FILE#POINTER; no fixture is needed",
                     values->check.settings.setup.schemas);
  add_check_options(command.options, values->check);
  make_check(command, [values](const Arguments& arguments) -> PreparedCheck {
    engine::Settings& chosen = values->check.settings;
    chosen.setup.schemas.compile();
    note_lack_of_rules(chosen.setup.schemas);
    if (arguments.operands.empty() && !chosen.setup.schemas.input)
      fail("name a fixture, as in: jostle probe order.json -- ./bill");
    chosen.seed = values->check.seed.value_or(1);
    spell::make_scope(chosen.only, chosen.skip);  // Refuses unknown names.
    const auto probe = [values](std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings) {
      return probing::probe(fixtures, settings, values->enrich);
    };
    return {values->check, arguments, probe, !values->enrich};
  });
  return command;
}

}  // namespace jostle::cli

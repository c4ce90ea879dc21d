#include <memory>

#include "base/file.hpp"
#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/spelling_options.hpp"
#include "engine/fixture.hpp"
#include "spell/plan.hpp"

namespace jostle::cli {
namespace {

struct RespellValues {
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::string folder;
  bool list = false;
  std::uint64_t seed = 1;
  std::uint64_t max_bytes = default_max_bytes;
};

void list(const spell::Scope& scope) {
  for (const spell::Spelling* spelling : scope.spellings) {
    const auto family = spelling->family();
    const std::string_view kind = spelling->group == spell::Group::mix ? "-" : "everyday";
    print(formatted("{:<12}{:<28}{:<10}{}\n", family ? name_of(*family) : kind, spelling->name,
                    name_of(spelling->rarity), spelling->description));
  }
}

void write_spellings(const engine::FixtureSource& source, const spell::Scope& scope, const std::string& folder) {
  const engine::Fixture fixture = source.load();
  make_folder(folder);
  const spell::Plan plan =
      spell::respell_each(fixture.document(), scope, [&](const spell::Spelling& spelling, const json::Input& input) {
        const std::string path = formatted("{}/{}.json", folder, spelling.name);
        refuse_output_over(path, source.name == "stdin" ? "-" : source.name);
        write_file(path, input.bytes);
        print(formatted("{}\n", visible(path)));
      });
  if (plan.too_large > 0)
    print_note(formatted("jostle: skipped {} larger than --max-bytes\n", counted(plan.too_large, "spelling")));
}

int run(const RespellValues& values, const Arguments& arguments) {
  spell::Scope scope = spell::make_scope(values.only, values.skip);
  if (values.list) {
    list(scope);
    return exit_passed;
  }
  const std::vector<engine::FixtureSource> sources = engine::find_fixtures(arguments.operands, values.max_bytes);
  if (sources.size() != 1 || values.folder.empty())
    fail("name one document and a folder, as in: jostle respell order.json --out spellings");
  scope.seed = values.seed;
  scope.max_bytes = values.max_bytes;
  scope.takes_cuts = false;
  write_spellings(sources.front(), scope, values.folder);
  return exit_passed;
}

}  // namespace

Command respell_command() {
  const auto values = std::make_shared<RespellValues>();
  Command command{
      .name = "respell",
      .summary = "Write a document's equivalent spellings as files",
      .usage = "FILE --out DIR [options]\n       jostle respell --list",
      .example = "jostle respell order.json --only everyday --out spellings",
      .options = {{"out", "DIR", "Write NAME.json here for each spelling that gives new bytes",
                   [values](const std::string& text) { values->folder = text; }},
                  {"list", "", "Print the catalogue", [values](const std::string&) { values->list = true; }},
                  {"seed", "S", "For the shuffles (1)",
                   [values](const std::string& text) { values->seed = parse_count(text); }},
                  {"max-bytes", "N", "The largest document to read or write (64MiB)",
                   [values](const std::string& text) { values->max_bytes = parse_size(text, 1, largest_max_bytes); }}},
      .run = [values](const Arguments& arguments) { return run(*values, arguments); }};
  for (Option& option : spelling_options(values->only, values->skip)) command.options.push_back(std::move(option));
  return command;
}

}  // namespace jostle::cli

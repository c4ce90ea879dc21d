#include <memory>
#include <optional>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/mutant_writer.hpp"
#include "cli/schema_options.hpp"
#include "json/minify.hpp"
#include "json/relaxed.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/sample.hpp"
#include "mutate/stack.hpp"
#include "schema/make/documents.hpp"
#include "schema/selection.hpp"
#include "schema/standing.hpp"

namespace jostle::cli {
namespace {

using mutate::Mutation;

struct MutateSettings {
  MutantOutput output;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::vector<json::Pattern> at;
  std::vector<json::Pattern> except;
  std::size_t stack = 1;
  std::uint64_t max_bytes = default_max_bytes;
  bool list = false;
  schema::Choice schemas;
  bool invalid = false;
};

void list(std::span<const mutate::Mutagen* const> mutagens) {
  std::string text;
  for (const auto* row : mutagens)
    text += formatted("{:<20}{:<11}{:<10}{}\n", row->name, row->set, name_of(row->rarity), row->summary);
  print(text);
}

void check(const MutateSettings& settings, std::span<const mutate::Mutagen* const> mutagens) {
  if (settings.output.all && settings.output.count) fail("give either -n or --all");
  if (mutagens.empty()) fail("--skip leaves no mutagen");
  if (settings.invalid && !settings.schemas.input) fail("--invalid needs --schema FILE");
  if (settings.schemas.input && (!settings.only.empty() || !settings.skip.empty() || settings.stack > 1))
    fail("--only, --skip and --stack choose mutagens, but with --schema each mutant is one edit by the schema");
  if (settings.output.folder) return;
  if (settings.output.explain && settings.output.charset.encoding != Encoding::utf8)
    fail("--explain with --encoding needs --out DIR");
  for (const mutate::Mutagen* mutagen : mutagens) {
    if (mutagen->validity() == mutate::Validity::valid) continue;
    fail("{} mutants need --out DIR, since they cannot be printed as lines of JSON", mutagen->set);
  }
}

/// Without a path, it is the schema's smallest document.
std::string text_to_mutate(const MutateSettings& settings, const std::optional<std::string>& path) {
  if (!path) return schema::Documents(*settings.schemas.input).at(0).text;
  return path == "-" ? read_stream(stdin, "stdin", settings.max_bytes) : read_file(*path, settings.max_bytes);
}

json::Document load(const MutateSettings& settings, const std::optional<std::string>& path) {
  const std::string name = path == "-" ? "stdin" : path.value_or("the schema's smallest document");
  json::Document document = json::parse_relaxed(text_to_mutate(settings, path), name).document;
  for (const auto* patterns : {&settings.at, &settings.except}) {
    for (const json::Pattern& pattern : *patterns) {
      if (!pattern.find_all(document).empty()) continue;
      fail("--{} {} matches nothing in {}", patterns == &settings.at ? "at" : "except", shell_word(pattern.text()),
           visible(name));
    }
  }
  if (settings.output.folder) return document;
  return json::minified(document);
}

void draw(const MutateSettings& settings, const mutate::Space& space, MutantWriter& writer) {
  mutate::MutantBuffer buffer(space.document());
  Mutation mutation;
  if (settings.stack > 1) {
    mutate::StackSampler sampler(space, Random(choose_seed(settings.seed)), settings.stack);
    std::vector<Mutation> stack;
    for (std::string mutant; writer.wants_more() && sampler.next(stack, mutant);) writer.add(stack, mutant);
  } else if (settings.output.all && !settings.seed) {
    for (mutate::Slot slot = 0; slot < space.size(); ++slot) {
      if (space.get(slot, mutation)) writer.add({&mutation, 1}, buffer.render(mutation));
    }
  } else {
    mutate::Sampler sampler(space, Random(choose_seed(settings.seed)));
    while (writer.wants_more() && sampler.next(mutation)) writer.add({&mutation, 1}, buffer.render(mutation));
  }
}

void draw_edits(const MutateSettings& settings, const json::Document& document, MutantWriter& writer) {
  const schema::Schema& schema = *settings.schemas.input;
  const schema::Standing standing = standing_of(schema, json::Value{&document}, document.source());
  if (standing.kind != schema::Standing::Kind::valid) fail("--schema: the document {}", visible(standing.describe()));
  if (!writer.wants_more()) return;
  visit_edits(schema, document,
              {settings.invalid ? schema::Conformity::invalid : schema::Conformity::valid, settings.seed,
               mutate::places_of(document, settings.at, settings.except)},
              [&](const schema::FixtureEdit& edit) {
                writer.add(schema, edit);
                return writer.wants_more();
              });
  if (writer.count() == 0) fail("the schema gives no such edit at the chosen places");
}

int run(MutateSettings& settings, const Arguments& arguments) {
  const auto mutagens = mutate::select(settings.only, settings.skip, settings.list ? mutate::every_set() : "valid");
  if (settings.list) {
    list(mutagens);
    return exit_passed;
  }
  settings.schemas.compile();
  note_lack_of_rules(settings.schemas);
  if (arguments.operands.size() > 1 || (arguments.operands.empty() && !settings.schemas.input))
    fail("expected one FILE, or - for stdin; see `jostle mutate --help`");
  check(settings, mutagens);
  const auto path = arguments.operands.empty() ? std::nullopt : std::optional(arguments.operands[0]);
  const json::Document document = load(settings, path);
  MutantWriter writer(settings.output, document, path.value_or(settings.schemas.input_location));
  if (settings.schemas.input) {
    draw_edits(settings, document, writer);
  } else {
    draw(settings, mutate::Space(document, mutagens, mutate::places_of(document, settings.at, settings.except)),
         writer);
  }
  writer.flush();
  if (writer.count() == 0 && writer.wants_more()) {
    if (settings.stack > 1) fail("found no {} mutations that fit together; try a smaller --stack", settings.stack);
    fail("none of the chosen mutagens applies at the chosen places");
  }
  if (settings.output.count && writer.wants_more())
    print_note(formatted("jostle: only {}\n", counted(writer.count(), "mutant")));
  return exit_passed;
}

std::vector<Option> options(MutateSettings& settings) {
  using Text = const std::string&;
  std::vector<Option> all = {
      {"count", "N", "How many mutants (10)", [&](Text text) { settings.output.count = parse_count(text); }, false,
       "-n"},
      {"all", "", "Every mutant", [&](Text) { settings.output.all = true; }},
      {"seed", "S", "Repeat an earlier run", [&](Text text) { settings.seed = parse_count(text); }},
      {"only", "NAME,...", "Use these mutagens or sets (valid)", [&](Text text) { settings.only.push_back(text); },
       true},
      {"skip", "NAME,...", "Leave these out", [&](Text text) { settings.skip.push_back(text); }, true},
      {"at", "PATTERN", "Mutate only in these values", [&](Text text) { settings.at.emplace_back(text); }, true},
      {"except", "PATTERN", "Not in these values", [&](Text text) { settings.except.emplace_back(text); }, true},
      {"stack", "K", "Mutations in each mutant (1)",
       [&](Text text) { settings.stack = parse_count(text, 1, mutate::most_stacked); }},
      {"out", "DIR", "Write a file for each mutant, in FILE's layout",
       [&](Text text) { settings.output.folder = folder_value(text); }},
      {"explain", "", "Print each with its mutagen and an RFC 6902 patch",
       [&](Text) { settings.output.explain = true; }},
      {"encoding", "NAME", "utf-8, utf-16[le|be] or utf-32[le|be]",
       [&](Text text) { settings.output.charset = parse_charset(text); }},
      {"max-bytes", "N", "The largest FILE (64MiB)",
       [&](Text text) { settings.max_bytes = parse_size(text, 1, largest_max_bytes); }},
      {"list", "", "Print the mutagens and their sets", [&](Text) { settings.list = true; }},
  };
  add_schema_options(all, "Make edits that keep FILE valid by this JSON Schema, the most ordinary first",
                     settings.schemas);
  all.push_back({.name = "invalid",
                 .help = "Each edit breaks one rule instead",
                 .set = [&](Text) { settings.invalid = true; },
                 .group = schema_group});
  return all;
}

}  // namespace

Command mutate_command() {
  const auto settings = std::make_shared<MutateSettings>();
  return {.name = "mutate",
          .summary = "Print documents that differ from yours in one way",
          .usage = "FILE [options]",
          .example = "jostle mutate order.json -n 5 --seed 1",
          .options = options(*settings),
          .run = [settings](const Arguments& arguments) { return run(*settings, arguments); }};
}

}  // namespace jostle::cli

#include "jostle/generate.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/schema_options.hpp"
#include "json/string.hpp"
#include "schema/make/documents.hpp"

namespace jostle::cli {
namespace {

struct GenerateSettings {
  GenerateOptions document;
  std::optional<std::uint64_t> seed;
  std::uint64_t count = 1;
  std::optional<std::string> folder;
  std::string content_option;  ///< One that was given, if any was.
  schema::Choice schemas;
  bool invalid = false;
  bool explain = false;
};

std::uint32_t parse_small(std::string_view text) {
  return static_cast<std::uint32_t>(parse_count(text, 0, std::numeric_limits<std::uint32_t>::max()));
}

Root parse_root(std::string_view text) {
  if (text == "any") return Root::any;
  if (text == "object") return Root::object;
  if (text == "array") return Root::array;
  fail("expected object, array or any, not '{}'", visible(text));
}

void set_weight(Weights& weights, std::string_view item) {
  using Field = std::pair<std::string_view, std::uint32_t Weights::*>;
  static constexpr auto fields = std::to_array<Field>({
      {"null", &Weights::null},
      {"boolean", &Weights::boolean},
      {"number", &Weights::number},
      {"string", &Weights::string},
      {"array", &Weights::array},
      {"object", &Weights::object},
  });
  const std::size_t equals = item.find('=');
  const auto field = std::ranges::find(fields, item.substr(0, equals), &Field::first);
  if (equals == std::string_view::npos || field == fields.end()) {
    fail("expected KIND=N for null, boolean, number, string, array or object, not '{}'", visible(item));
  }
  weights.*field->second = parse_small(item.substr(equals + 1));
}

void set_weights(Weights& weights, std::string_view list) {
  for (const std::string& item : split(list, ",")) set_weight(weights, item);
}

std::vector<Option> options_for(GenerateSettings& settings) {
  using Text = const std::string&;
  GenerateOptions& document = settings.document;
  std::vector<Option> options = {
      {"size", "SIZE", "Bytes in each document: 4096, 64KiB, 1GB",
       [&](Text text) { document.size = parse_size(text, 1); }},
      {.name = "count",
       .value = "N",
       .help = "How many documents (1); several need --out or --lines",
       .set = [&](Text text) { settings.count = parse_count(text, 1); },
       .alias = "-n"},
      {"seed", "S", "Repeat an earlier run", [&](Text text) { settings.seed = parse_count(text); }},
      {"out", "DIR", "Write each document to a numbered file there", [&](Text text) { settings.folder = text; }},
      {"lines", "", "One document a line, with no raw line break in it", [&](Text) { document.lines = true; }},
  };
  std::vector<Option> content = {
      {"root", "object|array|any", "The outermost value (any)", [&](Text text) { document.root = parse_root(text); }},
      {"weights", "KIND=N,...", "How often each kind comes (null=1,boolean=2,number=6,string=7,array=2,object=2)",
       [&](Text text) { set_weights(document.weights, text); }, true},
      {"max-depth", "N", "Containers within each other (1024)",
       [&](Text text) { document.max_depth = parse_small(text); }},
      {"max-string-size", "SIZE", "Bytes between the quotes of a string or name (2048)",
       [&](Text text) { document.max_string_size = parse_size(text); }},
      {"max-number-size", "SIZE", "Bytes in a number (32)",
       [&](Text text) { document.max_number_size = parse_size(text); }},
      {"max-number-range", "N", "Numbers stay below ten to this power (308)",
       [&](Text text) { document.max_number_range = parse_small(text); }},
      {"max-whitespace-size", "SIZE", "Bytes in a run of whitespace (24)",
       [&](Text text) { document.max_whitespace_size = parse_size(text); }},
      {"ascii", "", "Other characters appear only as escapes", [&](Text) { document.ascii = true; }},
      {"bom", "", "Start with a byte order mark, which counts towards the size", [&](Text) { document.bom = true; }},
  };
  for (Option& option : content) {
    option.group = "Content, without a schema";
    option.set = [&settings, name = option.name, set = std::move(option.set)](Text text) {
      settings.content_option = name;
      set(text);
    };
    options.push_back(std::move(option));
  }
  add_schema_options(options, "Make documents that are valid by this JSON Schema, or its FILE#POINTER",
                     settings.schemas);
  options.push_back({.name = "invalid",
                     .help = "Each document breaks one rule instead",
                     .set = [&](Text) { settings.invalid = true; },
                     .group = schema_group});
  options.push_back({.name = "explain",
                     .help = "Print each on a line, with the rule that it breaks and where",
                     .set = [&](Text) { settings.explain = true; },
                     .group = schema_group});
  return options;
}

void write_document(const GenerateOptions& options, std::FILE* stream, std::string_view name) {
  generate(options, [&](std::string_view piece) { write_stream(stream, name, piece); });
  if (options.lines) write_stream(stream, name, "\n");
}

std::string numbered_path(const std::string& folder, std::uint64_t index, std::uint64_t count) {
  return formatted("{}/{:0{}}.json", folder, index + 1, std::to_string(count).size());
}

void write_random_documents(const GenerateSettings& settings) {
  GenerateOptions options = settings.document;
  options.seed = choose_seed(settings.seed);
  if (settings.folder) make_folder(*settings.folder);
  for (; options.index < settings.count; ++options.index) {
    if (settings.folder) {
      const std::string path = numbered_path(*settings.folder, options.index, settings.count);
      fill_file(path, [&](std::FILE* file) { write_document(options, file, path); });
    } else {
      write_document(options, stdout, "the output");
    }
  }
}

std::string explained(const schema::Schema& schema, const schema::MadeDocument& made, std::string_view key,
                      std::string_view value) {
  const std::string change = made.broken ? formatted(R"(,"change":{})", json::quote(made.broken->change)) : "";
  return formatted("{{{}{},\"{}\":{}}}\n", validity_members(schema, made.broken), change, key, value);
}

void write_schema_documents(const GenerateSettings& settings, const schema::Schema& schema) {
  const std::uint64_t size = settings.document.size;
  const schema::Documents documents(
      schema, {.conformity = settings.invalid ? schema::Conformity::invalid : schema::Conformity::valid,
               .seed = choose_seed(settings.seed),
               .size = size > 0 ? std::optional(size) : std::nullopt,
               .count = settings.count});
  const std::string_view ending = settings.document.lines || size == 0 ? "\n" : "";
  if (settings.folder) make_folder(*settings.folder);
  std::string lines;
  for (std::uint64_t index = 0; index < settings.count; ++index) {
    schema::MadeDocument made = documents.at(index);
    if (settings.folder) {
      const std::string path = numbered_path(*settings.folder, index, settings.count);
      refuse_output_over(path, schema.files.front()->name);
      write_file(path, made.text.append(ending));
      if (settings.explain) lines += explained(schema, made, "file", json::quote(path));
    } else {
      lines += settings.explain ? explained(schema, made, "document", made.text) : made.text.append(ending);
    }
    if (lines.size() >= 65536) print(std::exchange(lines, {}));
  }
  print(lines);
}

void check_generate_options(const GenerateSettings& settings) {
  if (settings.schemas.input_location.empty()) {
    if (settings.invalid || settings.explain)
      fail("--{} needs --schema FILE", settings.invalid ? "invalid" : "explain");
    if (settings.document.size == 0) fail("give --size or --schema, as in `jostle generate --size 4096`");
  } else if (!settings.content_option.empty()) {
    fail("--{} is for documents without a schema", settings.content_option);
  }
  if (settings.count > 1 && !settings.folder && !settings.document.lines && !settings.explain)
    fail("several documents need --out DIR or --lines");
}

int run(GenerateSettings& settings, const Arguments& arguments) {
  if (!arguments.operands.empty()) {
    fail("unexpected {}; see `jostle generate --help`", shell_word(arguments.operands.front()));
  }
  check_generate_options(settings);
  settings.schemas.compile();
  note_lack_of_rules(settings.schemas);
  if (settings.schemas.input) {
    write_schema_documents(settings, *settings.schemas.input);
  } else {
    write_random_documents(settings);
  }
  return exit_passed;
}

}  // namespace

Command generate_command() {
  const auto settings = std::make_shared<GenerateSettings>();
  return {
      .name = "generate",
      .summary = "Print documents from a schema, or random ones of an exact size",
      .usage = "--size SIZE|--schema FILE [options]",
      .example = "jostle generate --size 64KiB --seed 7 > noise.json",
      .options = options_for(*settings),
      .run = [settings](const Arguments& arguments) { return run(*settings, arguments); },
  };
}

}  // namespace jostle::cli

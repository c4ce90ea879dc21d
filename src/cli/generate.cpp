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

namespace jostle::cli {
namespace {

struct GenerateSettings {
  GenerateOptions document;
  std::optional<std::uint64_t> seed;
  std::uint64_t count = 1;
  std::optional<std::string> folder;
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
    option.group = "Content";
    options.push_back(std::move(option));
  }
  return options;
}

void write_document(const GenerateOptions& options, std::FILE* stream, std::string_view name) {
  generate(options, [&](std::string_view piece) { write_stream(stream, name, piece); });
  if (options.lines) write_stream(stream, name, "\n");
}

int run(const GenerateSettings& settings, const Arguments& arguments) {
  if (!arguments.operands.empty()) {
    fail("unexpected {}; see `jostle generate --help`", shell_word(arguments.operands.front()));
  }
  GenerateOptions options = settings.document;
  if (options.size == 0) fail("give --size, as in `jostle generate --size 4096`");
  if (settings.count > 1 && !settings.folder && !options.lines) fail("several documents need --out DIR or --lines");
  options.seed = choose_seed(settings.seed);
  if (settings.folder) make_folder(*settings.folder);
  const std::size_t digits = std::to_string(settings.count).size();
  for (; options.index < settings.count; ++options.index) {
    if (settings.folder) {
      const std::string path = formatted("{}/{:0{}}.json", *settings.folder, options.index + 1, digits);
      fill_file(path, [&](std::FILE* file) { write_document(options, file, path); });
    } else {
      write_document(options, stdout, "the output");
    }
  }
  return exit_passed;
}

}  // namespace

Command generate_command() {
  const auto settings = std::make_shared<GenerateSettings>();
  return {
      .name = "generate",
      .summary = "Print a random document of an exact size",
      .usage = "--size SIZE [options]",
      .example = "jostle generate --size 64KiB --seed 7 > noise.json",
      .options = options_for(*settings),
      .run = [settings](const Arguments& arguments) { return run(*settings, arguments); },
  };
}

}  // namespace jostle::cli

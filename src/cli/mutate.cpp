#include <array>
#include <memory>
#include <optional>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/schema_options.hpp"
#include "json/minify.hpp"
#include "json/pointer.hpp"
#include "json/relaxed.hpp"
#include "json/string.hpp"
#include "learn/difference.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/encode.hpp"
#include "mutate/patch.hpp"
#include "mutate/sample.hpp"
#include "mutate/stack.hpp"
#include "mutate/value.hpp"
#include "schema/make/documents.hpp"
#include "schema/selection.hpp"
#include "schema/standing.hpp"

namespace jostle::cli {
namespace {

using mutate::Mutation;

struct Charset {
  std::string_view name;
  Encoding encoding;
  std::string_view mark;  ///< What a file starts with.
};

constexpr std::array<Charset, 7> charsets = {{{"utf-8", Encoding::utf8},
                                              {"utf-16", Encoding::utf16le, byte_order_mark},
                                              {"utf-16le", Encoding::utf16le},
                                              {"utf-16be", Encoding::utf16be},
                                              {"utf-32", Encoding::utf32le, byte_order_mark},
                                              {"utf-32le", Encoding::utf32le},
                                              {"utf-32be", Encoding::utf32be}}};

struct MutateSettings {
  std::optional<std::uint64_t> count;
  bool all = false;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::vector<json::Pattern> at;
  std::vector<json::Pattern> except;
  std::size_t stack = 1;
  std::optional<std::string> folder;
  bool explain = false;
  Charset charset = charsets[0];
  std::uint64_t max_bytes = default_max_bytes;
  bool list = false;
  schema::Choice schemas;
  bool invalid = false;
};

Charset parse_charset(std::string_view name) {
  for (const Charset& charset : charsets) {
    if (charset.name == lower_case(name)) return charset;
  }
  fail("expected utf-8, utf-16, utf-16le, utf-16be, utf-32, utf-32le or utf-32be, not {}", shell_word(name));
}

/// The RFC 6902 operation for a mutant that differs only in the value at `place`.
std::string patch_operation(const json::Document& document, const json::Document& mutant, json::TokenId place) {
  using enum learn::Difference::Kind;
  const std::vector<learn::Difference> all = learn::differences(document, mutant);
  const learn::Difference one = all.size() == 1 ? all.front() : learn::Difference{replaced, place, place};
  if (one.kind == removed)
    return formatted(R"({{"op":"remove","path":{}}})", json::quote(pointer_to(document, one.ours)));
  return formatted(R"({{"op":"{}","path":{},"value":{}}})", one.kind == added ? "add" : "replace",
                   json::quote(pointer_to(mutant, one.theirs)), json::minified(mutant.text(one.theirs)));
}

/// Takes the mutants to files or to stdout.
class MutantWriter {
 public:
  MutantWriter(const MutateSettings& settings, const json::Document& document, std::string input)
      : settings_(&settings), document_(&document), input_(std::move(input)) {}

  std::uint64_t count() const { return count_; }
  bool wants_more() const { return settings_->all || count_ < settings_->count.value_or(10); }

  void add(std::span<const Mutation> mutations, std::string_view mutant) {
    write(mutant, settings_->explain ? explanation(mutations) : "");
  }

  void add(const schema::FixtureEdit& edit) {
    const std::string mutant = json::render(*document_, json::Edits{edit.splice}).bytes;
    write(mutant, settings_->explain ? explanation(edit, mutant) : "");
  }

  void flush() {
    const Encoding encoding = settings_->charset.encoding;
    if (encoding != Encoding::utf8 && !settings_->folder) lines_ = mutate::encode(lines_, encoding);
    print(lines_);
    lines_.clear();
  }

 private:
  void write(std::string_view mutant, std::string_view explained) {
    const Charset& charset = settings_->charset;
    ++count_;
    if (settings_->folder) {
      if (count_ == 1) make_folder(*settings_->folder);
      const std::string path = formatted("{}/{:06}.json", *settings_->folder, count_);
      refuse_output_over(path, input_);
      write_file(path, mutate::encode(std::string(charset.mark).append(mutant), charset.encoding));
      if (settings_->explain) lines_ += formatted("{{{},\"file\":{}}}\n", explained, json::quote(path));
    } else if (settings_->explain) {
      lines_ += formatted("{{{},\"mutant\":{}}}\n", explained, mutant);
    } else {
      lines_.append(count_ == 1 ? charset.mark : "").append(mutant) += '\n';
    }
    if (lines_.size() >= 65536) flush();
  }

  std::string explanation(std::span<const Mutation> mutations) const {
    std::vector<std::string> names;
    for (const Mutation& mutation : mutations) names.emplace_back(mutation.mutagen->name);
    return formatted(R"("mutagen":"{}","patch":{})", joined(names, ","),
                     mutate::patch_of(*document_, mutations).value_or("null"));
  }

  std::string explanation(const schema::FixtureEdit& edit, std::string_view mutant) const {
    return formatted(R"("mutagen":"{}","patch":[{}],{},"change":{})", schema::source_name,
                     patch_operation(*document_, mutate::parse_mutant(mutant), edit.place),
                     validity_members(*settings_->schemas.input, edit.broken), json::quote(edit.change));
  }

  const MutateSettings* settings_;
  const json::Document* document_;
  std::string input_;
  std::uint64_t count_ = 0;
  std::string lines_;
};

void list(std::span<const mutate::Mutagen* const> mutagens) {
  std::string text;
  for (const auto* row : mutagens)
    text += formatted("{:<20}{:<11}{:<10}{}\n", row->name, row->set, name_of(row->rarity), row->summary);
  print(text);
}

void check(const MutateSettings& settings, std::span<const mutate::Mutagen* const> mutagens) {
  if (settings.all && settings.count) fail("give either -n or --all");
  if (mutagens.empty()) fail("--skip leaves no mutagen");
  if (settings.invalid && !settings.schemas.input) fail("--invalid needs --schema FILE");
  if (settings.schemas.input && (!settings.only.empty() || !settings.skip.empty() || settings.stack > 1))
    fail("--only, --skip and --stack choose mutagens, but with --schema each mutant is one edit by the schema");
  if (settings.folder) return;
  if (settings.explain && settings.charset.encoding != Encoding::utf8)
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
  if (settings.folder) return document;
  return json::minified(document);
}

void draw(const MutateSettings& settings, const mutate::Space& space, MutantWriter& output) {
  mutate::MutantBuffer buffer(space.document());
  Mutation mutation;
  if (settings.stack > 1) {
    mutate::StackSampler sampler(space, Random(choose_seed(settings.seed)), settings.stack);
    std::vector<Mutation> stack;
    for (std::string mutant; output.wants_more() && sampler.next(stack, mutant);) output.add(stack, mutant);
  } else if (settings.all && !settings.seed) {
    for (mutate::Slot slot = 0; slot < space.size(); ++slot) {
      if (space.get(slot, mutation)) output.add({&mutation, 1}, buffer.render(mutation));
    }
  } else {
    mutate::Sampler sampler(space, Random(choose_seed(settings.seed)));
    while (output.wants_more() && sampler.next(mutation)) output.add({&mutation, 1}, buffer.render(mutation));
  }
}

void draw_edits(const MutateSettings& settings, const json::Document& document, MutantWriter& output) {
  const schema::Schema& schema = *settings.schemas.input;
  const schema::Standing standing = standing_of(schema, json::Value{&document}, document.source());
  if (standing.kind != schema::Standing::Kind::valid) fail("--schema: the document {}", visible(standing.describe()));
  if (!output.wants_more()) return;
  visit_edits(schema, document,
              {settings.invalid ? schema::Conformity::invalid : schema::Conformity::valid, settings.seed,
               mutate::places_of(document, settings.at, settings.except)},
              [&](const schema::FixtureEdit& edit) {
                output.add(edit);
                return output.wants_more();
              });
  if (output.count() == 0) fail("the schema gives no such edit at the chosen places");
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
  MutantWriter output(settings, document, path.value_or(settings.schemas.input_location));
  if (settings.schemas.input) {
    draw_edits(settings, document, output);
  } else {
    draw(settings, mutate::Space(document, mutagens, mutate::places_of(document, settings.at, settings.except)),
         output);
  }
  output.flush();
  if (output.count() == 0 && output.wants_more()) {
    if (settings.stack > 1) fail("found no {} mutations that fit together; try a smaller --stack", settings.stack);
    fail("none of the chosen mutagens applies at the chosen places");
  }
  if (settings.count && output.wants_more())
    print_note(formatted("jostle: only {}\n", counted(output.count(), "mutant")));
  return exit_passed;
}

std::vector<Option> options(MutateSettings& settings) {
  using Text = const std::string&;
  std::vector<Option> all = {
      {"count", "N", "How many mutants (10)", [&](Text text) { settings.count = parse_count(text); }, false, "-n"},
      {"all", "", "Every mutant", [&](Text) { settings.all = true; }},
      {"seed", "S", "Repeat an earlier run", [&](Text text) { settings.seed = parse_count(text); }},
      {"only", "NAME,...", "Use these mutagens or sets (valid)", [&](Text text) { settings.only.push_back(text); },
       true},
      {"skip", "NAME,...", "Leave these out", [&](Text text) { settings.skip.push_back(text); }, true},
      {"at", "PATTERN", "Mutate only in these values", [&](Text text) { settings.at.emplace_back(text); }, true},
      {"except", "PATTERN", "Not in these values", [&](Text text) { settings.except.emplace_back(text); }, true},
      {"stack", "K", "Mutations in each mutant (1)",
       [&](Text text) { settings.stack = parse_count(text, 1, mutate::most_stacked); }},
      {"out", "DIR", "Write a file for each mutant, in FILE's layout",
       [&](Text text) {
         if (text.empty()) fail("expected a folder");
         settings.folder = text;
       }},
      {"explain", "", "Print each with its mutagen and an RFC 6902 patch", [&](Text) { settings.explain = true; }},
      {"encoding", "NAME", "utf-8, utf-16[le|be] or utf-32[le|be]",
       [&](Text text) { settings.charset = parse_charset(text); }},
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

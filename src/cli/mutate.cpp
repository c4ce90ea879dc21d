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
#include "json/minify.hpp"
#include "json/relaxed.hpp"
#include "json/string.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/encode.hpp"
#include "mutate/patch.hpp"
#include "mutate/sample.hpp"
#include "mutate/stack.hpp"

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
};

Charset parse_charset(std::string_view name) {
  for (const Charset& charset : charsets) {
    if (charset.name == lower_case(name)) return charset;
  }
  fail("expected utf-8, utf-16, utf-16le, utf-16be, utf-32, utf-32le or utf-32be, not {}", shell_word(name));
}

/// Takes the mutants to files or to stdout.
class MutantWriter {
 public:
  MutantWriter(const MutateSettings& settings, const json::Document& document, std::string input)
      : settings_(&settings), document_(&document), input_(std::move(input)) {}

  std::uint64_t count() const { return count_; }
  bool wants_more() const { return settings_->all || count_ < settings_->count.value_or(10); }

  void add(std::span<const Mutation> mutations, std::string_view mutant) {
    const Charset& charset = settings_->charset;
    ++count_;
    if (settings_->folder) {
      if (count_ == 1) make_folder(*settings_->folder);
      const std::string path = formatted("{}/{:06}.json", *settings_->folder, count_);
      refuse_output_over(path, input_);
      write_file(path, mutate::encode(std::string(charset.mark).append(mutant), charset.encoding));
      if (settings_->explain) explain(mutations, "file", json::quote(path));
    } else if (settings_->explain) {
      explain(mutations, "mutant", mutant);
    } else {
      lines_.append(count_ == 1 ? charset.mark : "").append(mutant) += '\n';
    }
    if (lines_.size() >= 65536) flush();
  }

  void flush() {
    const Encoding encoding = settings_->charset.encoding;
    if (encoding != Encoding::utf8 && !settings_->folder) lines_ = mutate::encode(lines_, encoding);
    print(lines_);
    lines_.clear();
  }

 private:
  void explain(std::span<const Mutation> mutations, std::string_view key, std::string_view value) {
    std::vector<std::string> names;
    for (const Mutation& mutation : mutations) names.emplace_back(mutation.mutagen->name);
    lines_ += formatted("{{\"mutagen\":\"{}\",\"patch\":{},\"{}\":{}}}\n", joined(names, ","),
                        mutate::patch_of(*document_, mutations).value_or("null"), key, value);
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
  if (settings.folder) return;
  if (settings.explain && settings.charset.encoding != Encoding::utf8)
    fail("--explain with --encoding needs --out DIR");
  for (const mutate::Mutagen* mutagen : mutagens) {
    if (mutagen->validity() == mutate::Validity::valid) continue;
    fail("{} mutants need --out DIR, since they cannot be printed as lines of JSON", mutagen->set);
  }
}

json::Document load(const MutateSettings& settings, const std::string& path) {
  const std::string name = path == "-" ? "stdin" : path;
  std::string text = path == "-" ? read_stream(stdin, name, settings.max_bytes) : read_file(path, settings.max_bytes);
  json::Document document = json::parse_relaxed(std::move(text), name).document;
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

int run(const MutateSettings& settings, const Arguments& arguments) {
  const auto mutagens = mutate::select(settings.only, settings.skip, settings.list ? mutate::every_set() : "valid");
  if (settings.list) {
    list(mutagens);
    return exit_passed;
  }
  if (arguments.operands.size() != 1) fail("expected one FILE, or - for stdin; see `jostle mutate --help`");
  check(settings, mutagens);
  const json::Document document = load(settings, arguments.operands[0]);
  const mutate::Space space(document, mutagens, mutate::places_of(document, settings.at, settings.except));
  MutantWriter output(settings, document, arguments.operands[0]);
  draw(settings, space, output);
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
  return {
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

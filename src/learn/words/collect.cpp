#include "learn/words/collect.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "learn/words/executable.hpp"
#include "learn/words/modules.hpp"
#include "learn/words/program.hpp"
#include "learn/words/script.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

constexpr std::size_t most_files = 2000;
constexpr std::size_t most_binaries = 8;
constexpr std::size_t most_text_bytes = 12U << 20;
constexpr std::size_t most_folder_entries = 50'000;

/// The packages of packages are seldom what reads the document, so they get only what is left of a smaller share.
constexpr unsigned far_distance = 2;
constexpr std::size_t most_far_bytes = 2U << 20;

/// For a file that the user did not name. Data other than a schema may be a configuration with its passwords.
bool may_hold_secrets(const Path& file) {
  static const WordSet data(".json .yaml .yml .env .ini .toml .pem .key .node");
  const std::string name = lower_case(file.filename().string());
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (name.starts_with('.') || has("secret") || has("credential")) return true;
  return data.contains(file.extension().string()) && !has("schema") && !has("openapi") && !has("swagger");
}

/// The source files under it, the shallowest first. Links are not followed, since they may lead anywhere.
std::vector<Source> folder_sources(const Path& folder) {
  static const WordSet foreign("node_modules site-packages vendor venv __pycache__");
  std::vector<Source> sources;
  std::vector<Path> entries = entries_of(folder);
  for (std::size_t at = 0; at < entries.size() && at < most_folder_entries && sources.size() < most_files; ++at) {
    const Path entry = entries[at];
    std::error_code ignored;
    const auto status = std::filesystem::symlink_status(entry, ignored);
    const auto language = language_of(entry);
    if (may_hold_secrets(entry) || foreign.contains(entry.filename().string())) continue;
    if (is_regular_file(status) && language) sources.push_back({entry, *language});
    if (is_directory(status)) std::ranges::move(entries_of(entry), std::back_inserter(entries));
  }
  return sources;
}

std::vector<Source> named_sources(const std::string& path) {
  std::error_code error;
  if (!is_file(path)) {
    const std::filesystem::directory_iterator listing(path, error);  // Only to see whether it can be read.
  } else if (!std::ifstream(Path(path))) {
    error.assign(errno, std::generic_category());
  }
  if (error) fail("cannot read words from {}: {}", visible(path), error.message());
  if (!is_file(path)) return folder_sources(path);
  if (const std::string mark = read_part(path, 0, 2); mark == "\xFF\xFE" || mark == "\xFE\xFF")
    fail("cannot read words from {}: the text is UTF-16 or UTF-32; save it as UTF-8", visible(path));
  return {Source{path, detect_language(path)}};
}

class Collector {
 public:
  explicit Collector(const Environment& environment)
      : modules_(environment), library_folders_(environment.folders_in("LD_LIBRARY_PATH")) {}

  void enqueue(Source source) {
    if (source.language == Language::shell || source.distance > far_distance) return;
    source.path = real_path(source.path);
    if (source.text || !read_.contains(source.path)) queue_.emplace(source.distance, std::move(source));
  }

  Index read_all() {
    while (!queue_.empty() && read_.size() < most_files && !index_.full()) {
      const Source source = std::move(queue_.extract(queue_.begin()).mapped());
      if (!source.text && !read_.insert(source.path).second) continue;
      if (source.language == Language::binary) {
        read_binary(source);
      } else {
        read_text(source);
      }
    }
    return std::move(index_);
  }

 private:
  void read_binary(const Source& source) {
    if (++binaries_ > most_binaries) return;
    index_.start_file(source.path.string(), source.distance);
    add_executable(source.path, index_);
    if (source.distance > 0) return;
    for (const Path& library : libraries_of(source.path, library_folders_)) enqueue({library, Language::binary, 1});
  }

  void read_text(const Source& source) {
    const std::size_t most = source.distance < far_distance ? most_text_bytes : most_far_bytes;
    if (text_bytes_ >= most) return;
    std::string text = source.text ? *source.text : read_part(source.path, 0, most - text_bytes_);
    drop_byte_order_mark(text);
    text_bytes_ += text.size();
    index_.start_file(source.text ? "" : source.path.string(), source.distance);
    if (source.language == Language::list) {
      std::ranges::replace_if(text, [](char byte) { return byte == '\r' || byte == ',' || byte == ';'; }, '\n');
      for (const std::string_view line : lines_of(text)) index_.add(trimmed(line, " \t\"'"), Use::listed);
      return;
    }
    const Tokens tokens(text, source.language);
    add_script(tokens, index_);
    for (Source& module : modules_.imported_by(source, tokens)) {
      if (!may_hold_secrets(module.path)) enqueue(std::move(module));
    }
  }

  Modules modules_;
  std::vector<Path> library_folders_;
  std::multimap<unsigned, Source> queue_;  ///< By distance, and then in the order of arrival.
  std::set<Path> read_;
  std::size_t text_bytes_ = 0;
  std::size_t binaries_ = 0;
  Index index_;
};

}  // namespace

Index collect(const WordSources& sources) {
  Environment environment{.cwd = real_path(sources.cwd.empty() ? "." : sources.cwd)};
  const std::vector<Source> program = program_sources(sources.command, environment);
  Collector collector(environment);
  for (const Source& source : program) collector.enqueue(source);
  for (const std::string& path : sources.paths) {
    for (const Source& source : named_sources(path)) collector.enqueue(source);
  }
  return collector.read_all();
}

}  // namespace jostle::learn::lexicon

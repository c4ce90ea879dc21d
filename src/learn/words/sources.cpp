#include "learn/words/sources.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <deque>
#include <set>

#include "base/file.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "learn/words/imports.hpp"

namespace jostle::learn {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 400;
constexpr std::uint64_t most_script_bytes = 8U << 20;
constexpr std::uint64_t most_binary_bytes = 96U << 20;

/// Their own words are those of a language or a system, and the program is among their arguments.
bool is_launcher(const fs::path& path) {
  constexpr auto names = std::to_array<std::string_view>(
      {"python",  "pypy", "node",   "nodejs", "deno",    "bun",      "npx",   "ruby",    "perl",
       "php",     "java", "dotnet", "lua",    "sh",      "bash",     "dash",  "zsh",     "env",
       "timeout", "nice", "sudo",   "uv",     "uvicorn", "gunicorn", "flask", "valgrind"});
  return std::ranges::count(names, trimmed(path.stem().string(), "0123456789.")) > 0;
}

fs::path on_path(const std::string& program) {
  const char* const folders = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe)
  std::error_code unknown;
  for (const std::string& folder :
       split(folders == nullptr ? "" : folders, fs::path::preferred_separator == '/' ? ":" : ";")) {
    if (fs::is_regular_file(fs::path(folder) / program, unknown)) return fs::path(folder) / program;
  }
  return {};
}

/// What is inside a folder, in the order of the names, without what is hidden.
Paths entries_of(const fs::path& folder) {
  Paths entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

class SourceWalk {
 public:
  explicit SourceWalk(const std::function<void(const SourceText&)>& visit) : visit_(&visit) {}

  void add(const Paths& files, unsigned distance) {
    for (const fs::path& file : files) {
      std::error_code unknown;
      fs::path real = fs::canonical(file, unknown);
      if (!unknown && !is_launcher_binary(real) && seen_.size() < most_files && seen_.insert(real).second)
        waiting_.emplace_back(std::move(real), distance);
    }
  }

  void add_command(const std::vector<std::string>& command, const fs::path& cwd) {
    folders_.python.push_back(cwd);
    bool is_program_next = true;
    for (std::size_t i = 0; i < command.size(); ++i) {
      const std::string& word = command[i];
      const std::string_view option = i > 0 ? std::string_view(command[i - 1]) : "";
      const fs::path path =
          fs::path(word).has_parent_path() || !is_program_next || is_script(word) ? cwd / word : on_path(word);
      std::error_code unknown;
      if (is_launcher(word)) {
        add_python_folders(path);
      } else if (option == "-m" || word.ends_with(":app")) {
        add(python_module(word.substr(0, word.find(':')) + ".__main__", folders_.python), 0);
      } else if (is_program_next && (option == "-c" || option == "-e")) {
        read_text(word, cwd / "-", 0);
      } else if (fs::is_regular_file(path, unknown) && (is_program_next || is_script(path))) {
        add({path}, 0);
        is_program_next = false;
      }
    }
  }

  void run() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto [path, distance] = waiting_.front();
      std::error_code unknown;
      try {
        fs::is_directory(path, unknown) ? add(entries_of(path), distance) : read(path, distance);
      } catch (const Error&) {
        continue;  // It is too large for what is left, or not ours to read.
      }
    }
  }

 private:
  static bool is_launcher_binary(const fs::path& path) {
    return !is_script(path) && is_launcher(path) && path.parent_path().filename() == "bin";
  }

  /// Where an interpreter at this path keeps its packages. Its standard library is not among them.
  void add_python_folders(const fs::path& interpreter) {
    for (const fs::path& version : entries_of(interpreter.parent_path().parent_path() / "lib")) {
      if (!version.filename().string().starts_with("python3")) continue;
      for (const char* const name : {"site-packages", "dist-packages"}) folders_.python.push_back(version / name);
    }
  }

  void read(const fs::path& path, unsigned distance) {
    std::error_code unknown;
    if (!fs::is_regular_file(path, unknown)) return;
    const std::string text = read_file(path.string(), std::max(script_bytes_left_, binary_bytes_left_));
    const bool is_binary = std::string_view(text).substr(0, 1024).find('\0') != std::string_view::npos;
    std::uint64_t& left = is_binary ? binary_bytes_left_ : script_bytes_left_;
    if (text.size() > left) return;
    left -= text.size();
    if (!is_binary) return read_text(text, path, distance);
    (*visit_)({text, true, distance});
    if (distance <= 1) add(libraries_of(text, path), 2);
  }

  void read_text(std::string_view text, const fs::path& path, unsigned distance) {
    const std::string_view shebang = text.starts_with("#!") ? text.substr(2, text.find('\n') - 2) : "";
    const bool is_python = path.extension() == ".py" || shebang.find("python") != std::string_view::npos;
    const bool is_shell = path.extension() == ".sh" || trimmed(shebang).ends_with("sh");
    const bool is_inline = path.filename() == "-";
    if (!is_shell) (*visit_)({text, false, distance});
    if (is_python && !shebang.empty()) {
      const std::vector<std::string> words = split(trimmed(shebang), " ");
      add_python_folders(words.front().ends_with("env") ? on_path(words.back()) : fs::path(words.front()));
    }
    if (is_python && distance == 0) folders_.python.insert(folders_.python.begin(), path.parent_path());
    if (is_shell || is_inline) add(named_by_shell(text, path.parent_path(), folders_), distance);
    if (is_python || is_inline) add(python_imports(text, path, folders_), distance + 1);
    if (!is_python && !is_shell) add(required_files(text, path, folders_), distance + 1);
  }

  const std::function<void(const SourceText&)>* visit_;
  ModuleFolders folders_;
  std::set<fs::path> seen_;
  std::deque<std::pair<fs::path, unsigned>> waiting_;  ///< Each with its distance.
  std::uint64_t script_bytes_left_ = most_script_bytes;
  std::uint64_t binary_bytes_left_ = most_binary_bytes;
};

}  // namespace

void visit_sources(const WordSources& sources, const std::function<void(const SourceText&)>& visit) {
  SourceWalk walk(visit);
  walk.add(Paths(sources.paths.begin(), sources.paths.end()), 0);
  std::error_code unknown;
  // With a placeholder, the program runs in a new folder, and its command is relative to ours.
  const bool has_folder = fs::is_directory(sources.cwd, unknown);
  walk.add_command(sources.command, fs::absolute(has_folder ? sources.cwd : ".", unknown));
  walk.run();
}

}  // namespace jostle::learn

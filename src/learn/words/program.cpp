#include "learn/words/program.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/words.hpp"
#include "learn/words/modules.hpp"
#include "learn/words/safe.hpp"
#include "learn/words/shell.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

using Arguments = std::span<const std::string>;

struct Interpreter {
  WordSet names;
  Language language;
  WordSet text_flags;  ///< The next argument is the program itself.
};

/// Without its folder and version: `python` for `/usr/bin/python3.11`.
std::string plain_name(const Path& program) {
  const std::string name = (program.extension() == ".exe" ? program.stem() : program.filename()).string();
  return name.substr(0, name.find_last_not_of("0123456789.") + 1);
}

const Interpreter* interpreter_named(std::string_view name) {
  static const std::array interpreters{
      Interpreter{WordSet("python pypy py"), Language::python, WordSet("-c -Ic -uc -Sc")},
      Interpreter{WordSet("node nodejs deno bun tsx ts-node qjs"), Language::javascript,
                  WordSet("-e -p -pe --eval --print eval")},
      Interpreter{WordSet("php"), Language::php, WordSet("-r")},
      Interpreter{WordSet("ruby jruby"), Language::ruby, WordSet("-e -ne -pe")},
      Interpreter{WordSet("perl lua luajit julia elixir Rscript"), Language::script_like, WordSet("-e -E -ne -pe")},
      Interpreter{WordSet("sh bash dash zsh ksh ash"), Language::shell, WordSet("-c -ec -lc -euc")},
      Interpreter{WordSet("java dotnet mono"), Language::binary, WordSet("")},
  };
  const auto* const found =
      std::ranges::find_if(interpreters, [&](const Interpreter& each) { return each.names.contains(name); });
  return found == interpreters.end() ? nullptr : found;
}

/// Whether a later argument is the program.
bool is_launcher(std::string_view name, Arguments arguments) {
  static const WordSet always(
      "env exec timeout time nice ionice nohup setsid stdbuf taskset prlimit sudo valgrind strace xvfb-run npx bunx");
  static const WordSet with_verb("uv poetry pipenv pdm bundle npm pnpm yarn go");
  const bool runs = !arguments.empty() && (arguments[0] == "run" || arguments[0] == "exec");
  return always.contains(name) || (runs && with_verb.contains(name));
}

bool is_python_server(std::string_view name) {
  static const WordSet servers("uvicorn gunicorn hypercorn daphne granian waitress-serve flask fastapi");
  return servers.contains(name);
}

class ProgramFinder {
 public:
  explicit ProgramFinder(Environment& environment) : environment_(environment) {}

  std::vector<Source> sources_of(Arguments command) {
    follow(command);
    return std::move(sources_);
  }

 private:
  static constexpr unsigned most_commands = 200;
  static constexpr std::size_t most_wrapper_bytes = 64U << 10;

  std::optional<Path> find_program(const Path& name) const {
    std::vector<Path> folders = name.has_parent_path() ? std::vector<Path>() : environment_.folders_in("PATH");
    folders.insert(folders.end(), {environment_.cwd, environment_.cwd / "node_modules/.bin"});
    const auto found = find_in(folders, name);
    return found ? found : find_in(folders, name.string() + ".exe");
  }

  void follow(Arguments command) {
    if (command.empty() || ++commands_ > most_commands) return;
    const Arguments arguments = command.subspan(1);
    const std::string name = plain_name(command[0]);
    const std::optional<Path> program = find_program(command[0]);
    const Interpreter* interpreter = interpreter_named(name);
    if (interpreter == nullptr && program) interpreter = interpreter_named(plain_name(real_path(*program)));
    if (is_launcher(name, arguments)) {
      follow_launched(arguments);
    } else if (is_python_server(name)) {
      environment_.interpreter = program.value_or("");
      add_application(arguments);
    } else if (name == "jq" || name == "gojq" || name == "jaq") {
      add_filter(arguments);
    } else if (interpreter != nullptr) {
      if (interpreter->language != Language::shell) environment_.interpreter = program.value_or("");
      follow_interpreted(*interpreter, arguments);
    } else if (program) {
      follow_file(*program);
    }
  }

  void follow_launched(Arguments arguments) {
    for (; !arguments.empty(); arguments = arguments.subspan(1)) {
      const std::string& word = arguments[0];
      if (const std::string variable = assigned_variable(word); !variable.empty()) {
        environment_.variables[variable] = word.substr(variable.size() + 1);
      } else if (interpreter_named(plain_name(word)) != nullptr || (word != "run" && find_program(word))) {
        follow(arguments);
        return;
      }
    }
  }

  void follow_interpreted(const Interpreter& interpreter, Arguments arguments) {
    for (; !arguments.empty(); arguments = arguments.subspan(1)) {
      const std::string& word = arguments[0];
      const Arguments rest = arguments.subspan(1);
      if (interpreter.text_flags.contains(word) && !rest.empty()) {
        add({.path = environment_.cwd / "-", .language = interpreter.language, .text = rest[0]});
        return;
      }
      if (word == "-m" && interpreter.language == Language::python && !rest.empty()) {
        add_application(is_python_server(rest[0]) ? rest.subspan(1) : rest.first(1));
        return;
      }
      if (const auto script = script_named(word, interpreter.language)) {
        add({*script, language_of(*script).value_or(interpreter.language)});
        return;
      }
    }
  }

  /// Data that a flag names, such as `--env-file .env`, is no script. A jar is one, but its classes are compressed.
  std::optional<Path> script_named(const std::string& word, Language language) const {
    static const WordSet data(".json .yaml .yml .toml .ini .env .jar");
    if (word.empty() || word.starts_with('-') || data.contains(Path(word).extension().string())) return std::nullopt;
    Path path = environment_.cwd / word;
    if (path.filename().string().starts_with('.') && word != ".") return std::nullopt;
    if (is_file(path)) return path;
    return language == Language::javascript ? javascript_file(path) : std::nullopt;
  }

  /// Each argument that names a Python module, as `shop.main` or `shop.main:app`.
  void add_application(Arguments arguments) {
    for (const std::string& word : arguments) {
      std::string module = word.substr(0, word.find(':'));
      if (module.ends_with(".py")) module.resize(module.size() - 3);
      for (const Path& file : python_main_files(module, environment_)) add({file, Language::python});
    }
  }

  /// The program of jq is a file after `-f`, or else the first argument that reads a member.
  void add_filter(Arguments arguments) {
    const auto flag = std::ranges::find(arguments, "-f");
    const auto text = std::ranges::find_if(arguments, [](const std::string& word) {
      return word.find_first_of(".{") == 0 || word.find(" .") != std::string::npos;
    });
    if (arguments.end() - flag > 1) {
      add({environment_.cwd / flag[1], Language::script_like});
    } else if (text != arguments.end()) {
      add({.path = environment_.cwd / "-", .language = Language::script_like, .text = *text});
    }
  }

  void follow_file(const Path& file) {
    const std::string start = read_part(file, 0, 256);
    if (!start.starts_with("#!")) {
      const Language language = detect_language(file);
      if (language == Language::binary || language_of(file)) add({file, language});
      return;
    }
    std::vector<std::string> command = split(trimmed(lines_of(start)[0].substr(2)), " ");
    const auto is_known = [](const std::string& word) { return interpreter_named(plain_name(word)) != nullptr; };
    if (std::ranges::none_of(command, is_known)) {
      add({file, language_of(file).value_or(Language::script_like)});
      return;
    }
    command.push_back(file.string());
    follow(command);
  }

  void add(Source source) {
    if (!source.text && !seen_.insert(real_path(source.path)).second) return;
    if (source.language == Language::shell) {
      follow_wrapper(source);
      return;
    }
    environment_.script_folders.push_back(real_path(source.path).parent_path());
    sources_.push_back(std::move(source));
  }

  void follow_wrapper(const Source& wrapper) {
    const std::string text = wrapper.text ? *wrapper.text : read_part(wrapper.path, 0, most_wrapper_bytes);
    for (std::vector<std::string>& command : shell_commands(text, wrapper.path, environment_)) {
      for (std::string& word : command) look_beside(wrapper.path, word);
      if (command[0] == "cd" && command.size() == 2) change_folder(command[1]);
      if (!only_prepares(command)) follow(command);
      // What a wrapper compiles says more than what comes of it.
      for (const std::string& word : command) {
        const bool compiled = language_of(word) == Language::c_like && !word.ends_with(".json");
        if (compiled && is_file(environment_.cwd / word)) add({environment_.cwd / word, Language::c_like});
      }
    }
  }

  void change_folder(const std::string& folder) {
    std::error_code ignored;
    if (std::filesystem::is_directory(environment_.cwd / folder, ignored)) environment_.cwd /= folder;
  }

  /// For a script whose folder is in a variable that could not be resolved.
  void look_beside(const Path& wrapper, std::string& word) const {
    if (!language_of(word) || is_file(environment_.cwd / word)) return;
    const Path beside = real_path(wrapper).parent_path() / Path(word).filename();
    if (is_file(beside)) word = beside.string();
  }

  /// Whether a wrapper's command builds, installs or tidies up, and so is not the program.
  static bool only_prepares(Arguments command) {
    static const WordSet tools(
        "[ [[ test true false cd pwd head tail cut tr sort wc date id which expr find stat cmp diff install "
        "go g++ c++ clang++ kotlinc ghc jar pkg-config composer bundle uv poetry");
    const std::string name = plain_name(command[0]);
    if (is_launcher(name, command.subspan(1)) || interpreter_named(name) != nullptr) return false;
    return is_command(name) || tools.contains(name);
  }

  Environment& environment_;
  std::vector<Source> sources_;
  std::set<Path> seen_;
  unsigned commands_ = 0;
};

}  // namespace

std::vector<Source> program_sources(std::span<const std::string> command, Environment& environment) {
  return ProgramFinder(environment).sources_of(command);
}

}  // namespace jostle::learn::lexicon

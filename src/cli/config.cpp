#include "cli/config.hpp"

#include <algorithm>
#include <span>

#include "base/format.hpp"
#include "base/shell_words.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/project.hpp"
#include "cli/wildcards.hpp"
#include "jostle/error.hpp"

namespace jostle::cli {
namespace {

using Kind = TomlNode::Kind;
using Words = std::vector<std::string>;

constexpr std::uint64_t newest_version = 1;

/// New ones each time, since a command owns the settings that its options set.
std::vector<Command> check_commands() {
  std::vector<Command> commands = all_commands();
  std::erase_if(commands, [](const Command& command) { return !command.prepare; });
  return commands;
}

Words keys_of(const Command& command) {
  Words keys;
  if (!command.operands_key.empty()) keys.push_back(command.operands_key);
  if (command.takes_program) keys.emplace_back("command");
  for (const Option& option : command.options) keys.push_back(option.name);
  std::erase(keys, "list");
  return keys;
}

bool is_about_output(const std::string& key) {
  Output unused;
  std::vector<Option> options;
  add_output_options(options, unused);
  return std::ranges::count(options, key, &Option::name) != 0;
}

void require_known(const std::string& key, const Words& known, const Command& command) {
  if (std::ranges::count(known, key) != 0) return;
  const std::string guess = nearest(key, known);
  if (!guess.empty()) fail("unknown key; did you mean {}?", guess);
  const Words keys = keys_of(command);
  const std::size_t own = (command.operands_key.empty() ? 0 : 1) + (command.takes_program ? 1 : 0);
  fail("unknown key; the keys are {} and the options in `jostle {} --help`", joined(std::span(keys).first(own), ", "),
       command.name);
}

std::string text_of(const TomlNode& node) {
  if (node.kind == Kind::list) fail("expected one value, not a list");
  if (node.kind != Kind::text && node.kind != Kind::number) fail("expected a string or a number");
  // The system would cut the word short there.
  if (node.text.find('\0') != std::string::npos) fail("expected a string without U+0000");
  return node.text;
}

std::span<const TomlNode> one_or_more(const TomlNode& node) {
  return node.kind == Kind::list ? std::span(node.items) : std::span(&node, 1);
}

Words words_of(const TomlNode& node) {
  if (node.kind != Kind::list) return split_words(text_of(node));
  if (node.items.empty()) fail("expected a command");
  Words words;
  for (const TomlNode& word : node.items) words.push_back(text_of(word));
  return words;
}

/// As it would follow the option on a command line.
std::string value_of(const Option& option, const TomlNode& node) {
  if (option.value != "COMMAND") return text_of(node);
  std::string line;
  for (const std::string& word : words_of(node)) line += formatted("'{}' ", replaced(word, "'", "'\\''"));
  return line;
}

/// One for each time that the option would be given.
Words values_of(const Option& option, const TomlNode& node) {
  if (option.value.empty()) {
    if (node.kind != Kind::flag) fail("expected true or false");
    return Words(node.text == "true" ? 1 : 0);
  }
  if (!option.repeatable) return {value_of(option, node)};
  Words values;
  for (const TomlNode& item : one_or_more(node)) values.push_back(value_of(option, item));
  return values;
}

/// Returns whether the command line has the option.
bool set_from(const Overrides& overrides, const Option& option) {
  const auto given = overrides.find(option.name);
  if (given == overrides.end()) return false;
  for (const std::string& value : given->second) option.set(value);
  return true;
}

}  // namespace

Config::Config(std::string path) : path_(std::move(path)), root_(read_toml(path_)) {
  if (const TomlNode* const version = root_.find("version")) {
    at(*version, [&] {
      if (parse_count(text_of(*version), 1) > newest_version)
        fail("this jostle reads up to version {}; upgrade jostle", newest_version);
    });
  }
  Words known{"version"};
  const std::vector<Command> commands = check_commands();
  for (const Command& command : commands) {
    known.push_back(command.name);
    std::ranges::move(keys_of(command), std::back_inserter(known));
  }
  for (const TomlNode& node : root_.items) {
    const auto command = std::ranges::find(commands, node.key, &Command::name);
    if (command != commands.end()) {
      add_checks(node, *command);
      continue;
    }
    at(node, [&] {
      if (node.kind == Kind::table) fail("unknown table; a check begins with [probe.NAME] or [fuzz.NAME]");
      require_known(node.key, known, commands.front());
    });
  }
  if (checks_.empty()) fail("{}: there is no check; one begins with [probe.NAME] or [fuzz.NAME]", visible(path_));
  std::ranges::stable_sort(checks_, {}, [](const Check& check) { return check.table.position.line; });
}

void Config::add_checks(const TomlNode& tables, const Command& command) {
  const auto is_table = [](const TomlNode& node) { return node.kind == Kind::table && !node.key.empty(); };
  if (!is_table(tables) || tables.items.empty() || !std::ranges::all_of(tables.items, is_table))
    fail("{}: a check needs a name, as in [{}.billing]", where(tables), command.name);
  const Words known = keys_of(command);
  for (const TomlNode& table : tables.items) {
    for (const TomlNode& node : table.items) {
      at(node, [&] {
        if (node.kind == Kind::table)
          fail("a check holds no tables; a name with a dot needs quotes, as in [{}.\"api.v2\"]", command.name);
        if (is_about_output(node.key)) fail("it is for the run as a whole, so put it above the first check");
        require_known(node.key, known, command);
      });
    }
    checks_.push_back({command.name, table.key, table});
  }
}

PreparedCheck Config::prepare(const Check& check, const Overrides& overrides) const {
  const std::vector<Command> commands = check_commands();
  const Command& command = *std::ranges::find(commands, check.command, &Command::name);
  for (const Option& option : command.options) {
    if (is_about_output(option.name) || set_from(overrides, option)) continue;
    if (option.name == "name") option.set(check.name);
    if (const TomlNode* const node = setting(check, option.name))
      at(*node, [&] { std::ranges::for_each(values_of(option, *node), option.set); });
  }
  Arguments arguments;
  if (const TomlNode* const node = command.takes_program ? setting(check, "command") : nullptr)
    at(*node, [&] { arguments.program = words_of(*node); });
  if (const TomlNode* const node = setting(check, command.operands_key)) {
    at(*node, [&] {
      for (const TomlNode& item : one_or_more(*node))
        std::ranges::move(expand_wildcards(text_of(item)), std::back_inserter(arguments.operands));
    });
  }
  PreparedCheck prepared;
  at(check.table, [&] {
    if (arguments.operands.empty() && !command.operands_key.empty() && setting(check, "generate") == nullptr &&
        setting(check, "schema") == nullptr)
      fail("the key {} is missing", command.operands_key);
    if (arguments.program.empty() && setting(check, "url") == nullptr && setting(check, "call") == nullptr)
      fail("the key {} is missing", command.takes_program ? "command, call or url" : "url");
    prepared = command.prepare(arguments);
    prepared.options.settings.setup.from_config = true;
    validate(prepared);
  });
  return prepared;
}

Output Config::output(const Overrides& overrides) const {
  Output output;
  std::vector<Option> options;
  add_output_options(options, output);
  for (const Option& option : options) {
    const TomlNode* const node = root_.find(option.name);
    if (set_from(overrides, option) || node == nullptr) continue;
    at(*node, [&] {
      for (std::string value : values_of(option, *node)) {
        if (const std::size_t file = value.find('=') + 1; option.name == "report" && file > 0 && file < value.size())
          value = value.substr(0, file) + from_folder(folder_of(path_), value.substr(file));
        option.set(value);
      }
    });
  }
  return output;
}

std::vector<std::string> Config::findings_folders() const {
  Words folders;
  for (const Check& check : checks_) {
    std::string folder(store::default_findings_folder);
    if (const TomlNode* const node = setting(check, "findings-dir")) at(*node, [&] { folder = text_of(*node); });
    add_once(folders, from_folder(folder_of(path_), folder));
  }
  return folders;
}

CheckInputs Config::inputs() const {
  const std::string folder = folder_of(path_);
  const auto from_here = [&](const std::string& path) { return path == "-" ? path : from_folder(folder, path); };
  CheckInputs inputs;
  for (const Check& check : checks_) {
    if (const TomlNode* const node = setting(check, "init")) inputs.inits.push_back(from_here(node->text));
    if (const TomlNode* const node = setting(check, "log")) inputs.logs.push_back(from_here(node->text));
    for (const char* key : {"schema", "output-schema", "file"}) {
      if (const TomlNode* const node = setting(check, key))
        inputs.schemas.push_back(from_here(node->text.substr(0, node->text.find('#'))));
    }
    const TomlNode* const fixtures = setting(check, "fixtures");
    if (fixtures == nullptr) continue;
    for (const TomlNode& item : one_or_more(*fixtures)) {
      try {
        std::ranges::move(expand_wildcards(from_here(text_of(item))), std::back_inserter(inputs.fixtures));
      } catch (const Error&) {
        continue;
      }
    }
  }
  return inputs;
}

const TomlNode* Config::setting(const Check& check, const std::string& key) const {
  const TomlNode* const own = check.table.find(key);
  return own != nullptr ? own : root_.find(key);
}

std::string Config::where(const TomlNode& node) const {
  return formatted("{}:{}:{}", visible(path_), node.position.line, node.position.column);
}

void Config::at(const TomlNode& node, const std::function<void()>& work) const {
  try {
    work();
  } catch (const Error& error) {
    fail("{}: {}: {}", where(node), visible(node.key), error.what());
  }
}

}  // namespace jostle::cli

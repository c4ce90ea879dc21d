// The only file that includes CLI11, which takes longer to compile than any of our own.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/files/old_reports.hpp"
#include "jostle/error.hpp"

namespace jostle::cli {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text = "jostle finds bugs in programs that read JSON.\n\nUsage: jostle COMMAND [options]\n\nCommands:\n";
  for (const Command& command : commands) text += formatted("  {:<10}{}\n", command.name, command.summary);
  return text + formatted("\nExample:\n  {}\n\n`jostle COMMAND --help` lists a command's options.\n",
                          commands.front().example);
}

std::string help(const Option& option) {
  const std::string form = formatted("{} {}", joined(flags_of(option), ", "), option.value);
  return form.size() > 25 ? formatted("  {}\n{:28}{}\n", form, "", option.help)
                          : formatted("  {:<26}{}\n", form, option.help);
}

std::string help(const Command& command) {
  std::string text = formatted("{}.\n\nUsage: jostle {} {}\n\nExample:\n  {}\n", command.summary, command.name,
                               command.usage, command.example);
  if (!command.common.empty()) text += "\nCommon options:\n";
  for (const std::string& name : command.common) {
    for (const Option& option : command.options) {
      if (option.name == name) text += help(option);
    }
  }
  for (const std::string& group : groups_of(command)) {
    std::string rest;
    for (const Option& option : command.options) {
      if (option.group == group && std::ranges::count(command.common, option.name) == 0) rest += help(option);
    }
    if (!rest.empty()) text += formatted("\n{}:\n{}", group, rest);
  }
  return text;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known, std::string_view otherwise) {
  const std::string guess = nearest(word, known);
  return guess.empty() ? formatted("see `{} --help`", otherwise) : formatted("did you mean {}?", guess);
}

void set(const Option& option, const std::string& value) {
  try {
    option.set(value);
  } catch (const Error& error) {
    fail("--{}: {}", option.name, error.what());
  }
}

void declare(CLI::App& app, const Option& option) {
  const std::string names = joined(flags_of(option), ",");
  if (option.value.empty()) {
    app.add_flag_callback(names, [&option] { set(option, ""); });
    return;
  }
  const auto set_all = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) set(option, value);
    return true;
  };
  app.add_option(names, set_all)
      ->multi_option_policy(option.repeatable ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
}

/// Sets the options and returns the operands. CLI11 would rewrite operands such as `[a,b]`, so it gets none declared.
std::vector<std::string> parse_options(const Command& command, std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.allow_windows_style_options(false);
  std::vector<std::string> known;
  for (const Option& option : command.options) {
    declare(app, option);
    known.push_back(formatted("--{}", option.name));
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    fail("{}; see `jostle {} --help`", visible(error.what()), command.name);
  }
  std::vector<std::string> operands = app.remaining();
  for (const std::string& word : operands) {
    if (word.size() < 2 || word[0] != '-') continue;
    const std::string name = word.substr(0, word.find('='));
    fail("unknown option {}; {}", visible(name), suggestion(name, known, formatted("jostle {}", command.name)));
  }
  return operands;
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

/// The words that follow the command's name.
RawArguments raw_arguments(const std::vector<std::string>& words) {
  const auto separator = std::find(words.begin() + 1, words.end(), "--");
  return {{words.begin() + 1, separator}, {separator == words.end() ? separator : separator + 1, words.end()}};
}

int run(const Command& command, const RawArguments& raw) {
  if (std::ranges::any_of(raw.words, asks_for_help)) {
    print(help(command));
    return exit_passed;
  }
  if (command.remove_old_reports) command.remove_old_reports(raw);
  Arguments arguments{.operands = parse_options(command, raw.words)};
  std::vector<std::string>& rest = command.takes_program ? arguments.program : arguments.operands;
  rest.insert(rest.end(), raw.after_dashes.begin(), raw.after_dashes.end());
  return command.run(arguments);
}

}  // namespace

int dispatch(const std::vector<Command>& commands, std::vector<std::string> words) {
  if (words.empty()) {
    print_note(overview(commands));
    return exit_not_tested;
  }
  if (words.size() > 1 && words.front() == "help") words = {words[1], "--help"};
  const std::string name = words.front();
  if (name == "help" || asks_for_help(name)) {
    print(overview(commands));
    return exit_passed;
  }
  const RawArguments raw = raw_arguments(words);
  std::vector<std::string> known;
  for (const Command& command : commands) {
    if (command.name == name) return run(command, raw);
    known.push_back(command.name);
  }
  if (std::ranges::none_of(raw.words, asks_for_help)) remove_old_reports(skim_command_line(raw));
  fail("unknown command {}; {}", shell_word(name), suggestion(name, known, "jostle"));
}

}  // namespace jostle::cli

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "manual/manual.hpp"

namespace jostle::manual {
namespace {

constexpr const char* zsh_script = R"sh(#compdef jostle

_jostle_findings() {
  local folder=${(Q)opt_args[--findings-dir]:-.jostle} expl
  _wanted findings expl finding compadd -- $folder/[0-9a-f]##(N/:t)
}

_jostle() {
  local -a summaries=(
@COMMANDS@  )
  if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    _describe command summaries
    return
  fi

  local separator=$words[(i)--]
  if ((separator < CURRENT)); then
    shift $separator words
    ((CURRENT -= separator))
    _normal
    return
  fi

  shift words
  ((CURRENT--))
  case $words[1] in
@CASES@  esac
}

_jostle "$@"
)sh";

/// Text for a field of a specification of _arguments.
std::string field(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\' || c == '[' || c == ']' || c == ':') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string zsh_action(Offer offer, const std::string& choices = "") {
  switch (offer) {
    case Offer::choices: return formatted("({})", replaced(choices, "|", " "));
    case Offer::files: return "_files";
    case Offer::folders: return "_files -/";
    case Offer::programs: return "_cmdstring";
    case Offer::findings: return "_jostle_findings";
    case Offer::nothing: break;
  }
  return " ";
}

std::string specification(const cli::Option& option, const std::string& flag) {
  const std::string_view repeat = option.repeatable ? "*" : "";
  if (option.value.empty()) return formatted("{}{}[{}]", repeat, flag, field(option.help));
  return formatted("{}{}{}[{}]:{}:{}", repeat, flag, flag.starts_with("--") ? '=' : '+', field(option.help),
                   field(option.value), zsh_action(offer_for_value(option), option.value));
}

std::string case_of(const cli::Command& command) {
  std::vector<std::string> words{"_arguments", "'--help[List the options]'"};
  for (const cli::Option& option : command.options) {
    for (const std::string& flag : flags_of(option)) words.push_back(shell_word(specification(option, flag)));
  }
  const Offer operands = offer_for_operands(command);
  if (operands != Offer::nothing) words.push_back(shell_word("*:operand:" + zsh_action(operands)));
  return formatted("    {})\n      {}\n      ;;\n", command.name, joined(words, " \\\n        "));
}

}  // namespace

std::string zsh_completion(Commands commands) {
  std::string summaries;
  std::string cases;
  for (const cli::Command& command : commands) {
    summaries += formatted("    {}\n", shell_word(command.name + ':' + command.summary));
    cases += case_of(command);
  }
  return replaced(replaced(zsh_script, "@COMMANDS@", summaries), "@CASES@", cases);
}

}  // namespace jostle::manual

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "manual/manual.hpp"

namespace jostle::manual {
namespace {

constexpr const char* bash_script = R"sh(# Completion of jostle for bash. The bash-completion package is optional.

_jostle_paths() {
  compopt -o filenames 2>/dev/null
  _jostle_offer "$@"
}

_jostle_offer() {
  local match
  while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen "$@" -- "$current")
}

_jostle_findings() {
  local path
  for path in "$findings/$current"*/; do
    path=${path%/}
    [[ ${path##*/} =~ ^[0-9a-f]+$ ]] && COMPREPLY+=("${path##*/}")
  done
}

_jostle() {
  local command=${COMP_WORDS[1]} current=$2 previous=$3 findings=.jostle i
  COMPREPLY=()
  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    _jostle_offer -W '@COMMANDS@ --help --version'
    return
  fi

  for ((i = 2; i < COMP_CWORD; i++)); do
    case ${COMP_WORDS[i]} in
      --findings-dir)
        findings=${COMP_WORDS[i + 1]}
        [[ $findings == = ]] && findings=${COMP_WORDS[i + 2]}
        ;;
      --)
        if declare -F _command_offset >/dev/null; then
          _command_offset $((i + 1))
        elif ((COMP_CWORD == i + 1)); then
          _jostle_paths -c
        else
          _jostle_paths -f
        fi
        return
        ;;
    esac
  done

  # Bash makes three words of --format=json. After the = of --report json=FILE comes a file.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ $previous != -* && (${COMP_WORDS[COMP_CWORD]} == = || $3 == =) ]]; then
    _jostle_paths -f
    return
  fi

  case "$command $previous" in
@VALUES@    *)
      case "$command $current" in
@WORDS@      esac
      ;;
  esac
}

complete -F _jostle jostle
)sh";

std::string bash_action(Offer offer, const std::string& choices = "") {
  switch (offer) {
    case Offer::choices: return "_jostle_offer -W " + shell_word(replaced(choices, "|", " "));
    case Offer::files: return "_jostle_paths -f";
    case Offer::folders: return "_jostle_paths -d";
    case Offer::programs: return "_jostle_paths -c";
    case Offer::findings: return "_jostle_findings";
    case Offer::nothing: break;
  }
  return ":";
}

}  // namespace

std::string bash_completion(Commands commands) {
  std::vector<std::string> names;
  std::string values;
  std::string words;
  for (const cli::Command& command : commands) {
    names.push_back(command.name);
    std::string flags = "--help";
    for (const cli::Option& option : command.options) {
      for (const std::string& flag : flags_of(option)) {
        flags += ' ' + flag;
        if (option.value.empty()) continue;
        values +=
            formatted("    '{} {}') {} ;;\n", command.name, flag, bash_action(offer_for_value(option), option.value));
      }
    }
    words += formatted("        '{0} -'*) _jostle_offer -W '{1}' ;;\n        '{0} '*) {2} ;;\n", command.name, flags,
                       bash_action(offer_for_operands(command)));
  }
  return replaced(replaced(replaced(bash_script, "@COMMANDS@", joined(names, " ")), "@VALUES@", values), "@WORDS@",
                  words);
}

}  // namespace jostle::manual

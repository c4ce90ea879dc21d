#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"

// The man page and the shell completions, written at build time from the commands' own definitions.
namespace jostle::manual {

using Commands = std::span<const cli::Command>;

std::string man_page(Commands commands, std::string_view date);
std::string bash_completion(Commands commands);
std::string zsh_completion(Commands commands);

/// What a shell can offer for a word.
enum class Offer : std::uint8_t { nothing, choices, files, folders, programs, findings };

/// Both go by what the help calls the word: FILE, DIR, text|json and so on.
Offer offer_for_value(const cli::Option& option);
Offer offer_for_operands(const cli::Command& command);

}  // namespace jostle::manual

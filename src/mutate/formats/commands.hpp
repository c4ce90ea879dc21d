#pragma once

#include <string_view>

namespace jostle::mutate::formats {

/// Whether it starts with a common program and has arguments, or has options or a shell's operators.
bool looks_like_command(std::string_view text);

/// Whether it is plainly no command and no file: blank, one overlong word, or symbols with at most single letters.
bool is_junk(std::string_view text);

}  // namespace jostle::mutate::formats

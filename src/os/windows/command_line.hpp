#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace jostle::os {

/// What CreateProcess takes.
struct CommandLine {
  std::filesystem::path program;
  std::wstring text;
};

/// Finds the program, and quotes the words so that it splits them as they are. As on other systems, a bare name is
/// looked up on PATH alone, and a relative path starts from `folder`. Throws Error if it cannot do either.
CommandLine command_line(std::span<const std::string> words, const std::filesystem::path& folder);

std::vector<std::filesystem::path> folders_on_path();

}  // namespace jostle::os

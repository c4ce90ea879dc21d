#include "cli/files/old_reports.hpp"

#include <algorithm>
#include <filesystem>
#include <string_view>

#include "base/file.hpp"
#include "base/words.hpp"
#include "cli/files/report_signature.hpp"
#include "cli/project.hpp"
#include "jostle/error.hpp"

namespace jostle::cli {
namespace {

/// The whole text if it has no `=`.
std::string after_equals(const std::string& text) { return text.substr(text.find('=') + 1); }

/// The strings in a line of TOML, before any comment. One that is not closed ends with the line.
std::vector<std::string> quoted_in(std::string_view line) {
  std::vector<std::string> strings;
  char quote = '\0';
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (quote == '\0') {
      if (letter == '#') break;
      if (letter != '"' && letter != '\'') continue;
      quote = letter;
      strings.emplace_back();
    } else if (letter == quote) {
      quote = '\0';
    } else {
      if (letter == '\\' && quote == '"' && at + 1 < line.size()) ++at;
      strings.back() += line[at];
    }
  }
  return strings;
}

/// Empty for a line that continues a list.
std::string_view key_of_line(std::string_view line) {
  const std::string_view start = trimmed(line.substr(0, line.find('=')));
  const bool is_in_string = (std::ranges::count(start, '"') + std::ranges::count(start, '\'')) % 2 != 0;
  if (line.find('=') == std::string_view::npos || is_in_string || start.find('#') != std::string_view::npos) return "";
  return trimmed(start, "\"'\xEF\xBB\xBF");
}

/// /dev/stdout may lead to a file, which is then the shell's.
bool is_own_stream(const std::filesystem::path& file) {
  std::error_code unknown;
  return std::filesystem::equivalent(file, "/dev/stdout", unknown) ||
         std::filesystem::equivalent(file, "/dev/stderr", unknown);
}

}  // namespace

NamedFiles skim_command_line(const RawArguments& arguments) {
  NamedFiles files{.others = arguments.after_dashes};
  bool is_report = false;
  for (const std::string& word : arguments.words) {
    if (word.starts_with("--report=")) {
      files.reports.push_back(after_equals(after_equals(word)));
    } else if (is_report && word != "--report") {
      files.reports.push_back(after_equals(word));
    } else {
      files.others.push_back(word.starts_with("--") ? after_equals(word) : word);
    }
    is_report = word == "--report";
  }
  return files;
}

NamedFiles skim_config(const std::string& path) {
  std::string text;
  try {
    text = read_file(path);
  } catch (const Error&) {
    return {};
  }
  NamedFiles files;
  std::string_view key;
  for (const std::string_view line : lines_of(text)) {
    if (const std::string_view next = key_of_line(line); !next.empty()) key = next;
    for (const std::string& value : quoted_in(trimmed(line))) {
      if (key == "report" && value.find('=') != std::string::npos) {
        files.reports.push_back(from_folder(folder_of(path), after_equals(value)));
      } else if (!value.empty()) {
        files.others.push_back(value == "-" ? value : from_folder(folder_of(path), value));
      }
    }
  }
  return files;
}

void remove_old_reports(const NamedFiles& files) {
  for (const std::string& path : files.reports) {
    const std::filesystem::path file = destination_of(path);
    const auto is_input = [&](const std::string& other) { return would_replace(path, other); };
    if (!is_report_file(file) || is_own_stream(file) || std::ranges::any_of(files.others, is_input)) continue;
    std::error_code shows_when_writing;
    std::filesystem::remove(file, shows_when_writing);
  }
}

void clear_report_paths(const std::vector<std::string>& reports, const CheckInputs& inputs) {
  NamedFiles files{reports, inputs.fixtures};
  files.others.insert(files.others.end(), inputs.inits.begin(), inputs.inits.end());
  files.others.insert(files.others.end(), inputs.logs.begin(), inputs.logs.end());
  remove_old_reports(files);
  for (const std::string& path : reports) refuse_report_over(path, inputs);
}

}  // namespace jostle::cli

#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/files/overwriting.hpp"

// A run removes the reports that it is going to replace before anything can go wrong, so that none of them passes for
// its own. The command line and jostle.toml may be broken then, so they are only skimmed.
namespace jostle::cli {

struct NamedFiles {
  std::vector<std::string> reports;
  std::vector<std::string> others;  ///< Every other word, since any may be an input.
};

NamedFiles skim_command_line(const RawArguments& arguments);

/// The paths are relative to the working directory. A file that cannot be read names none.
NamedFiles skim_config(const std::string& path);

/// Spares a file that is not one of jostle's reports, and one that is among the others.
void remove_old_reports(const NamedFiles& files);

/// For when the settings have been read: removes the old reports that skimming spared or missed. Throws Error if a
/// report would replace an input.
void clear_report_paths(const std::vector<std::string>& reports, const CheckInputs& inputs);

}  // namespace jostle::cli

#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "finding/finding.hpp"

namespace jostle::cli {

/// Where a report goes, and in which form.
struct Output {
  struct File {
    std::string format;
    std::string path;
  };

  std::string format = "text";
  std::string colour = "auto";
  std::vector<File> files;
  bool redact = false;

  bool is_coloured() const;
  std::vector<std::string> paths() const;
};

Option colour_option(Output& output);
void add_output_options(std::vector<Option>& options, Output& output);

/// Writes the reports of one or more checks as one: to stdout, to each file and to GitHub. Why fixtures could not be
/// tested goes to stderr. A check goes by the name of its first program. If a file cannot be written, it does all the
/// rest and then throws Error.
void write_reports(std::span<const finding::Report> reports, const Output& output);

/// A failure outranks a check that could not be tested.
int exit_status(std::span<const finding::Report> reports);

inline void write_reports(const finding::Report& report, const Output& output) { write_reports({&report, 1}, output); }
inline int exit_status(const finding::Report& report) { return exit_status({&report, 1}); }

}  // namespace jostle::cli

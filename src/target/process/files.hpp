#pragma once

#include <string>
#include <string_view>

#include "os/process.hpp"
#include "target/spec.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// Whether the word holds `{input}` or `{dir}`.
bool names_folder(std::string_view word);

/// Whether the command or its working directory does.
bool uses_folder(const Spec& spec);

/// A command that gets its input as a file in a fresh folder.
class FileCommand {
 public:
  /// Throws Error for a name that leaves the folder.
  FileCommand(const Spec& spec, os::Launch launch);

  /// Standard input carries the input too, unless `{input}` or `--input-name` shows that the program reads the file.
  bool feeds_stdin() const { return feeds_stdin_; }

  Reply run(const Request& request) const;

 private:
  os::Launch launch_;
  std::string input_name_;
  std::string output_file_;
  bool feeds_stdin_;
};

}  // namespace jostle::target

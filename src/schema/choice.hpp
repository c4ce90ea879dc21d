#pragma once

#include <memory>
#include <string>
#include <vector>

namespace jostle::schema {

struct Schema;

/// The schemas of a command: the options as the user typed them, and what they compile to.
struct Choice {
  std::string input_location;   ///< `--schema`.
  std::string output_location;  ///< `--output-schema`.
  std::string draft;
  std::vector<std::string> refs;

  std::shared_ptr<const Schema> input;
  std::shared_ptr<const Schema> output;

  /// Reads the files that are named. Throws Error as compile_file() does, and for options that have no schema.
  void compile();

  /// Those that were read.
  std::vector<std::string> files() const;
};

}  // namespace jostle::schema

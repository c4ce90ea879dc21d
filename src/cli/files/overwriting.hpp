#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Keeps what jostle writes from replacing what it reads.
namespace jostle::cli {

/// The file that writing to the path would replace or create: absolute, and past any link, even a broken one.
std::filesystem::path destination_of(const std::string& path);

/// Whether writing to the path would replace the input, which is `-` for stdin. A device or pipe is never replaced.
bool would_replace(const std::string& path, const std::string& input);

/// What checks read.
struct CheckInputs {
  std::vector<std::string> fixtures;  ///< Files, folders and `-`.
  std::vector<std::string> inits;
  std::vector<std::string> schemas;
  std::vector<std::string> logs;
};

/// Throws Error if a report at the path would replace one of the inputs, the project's settings or a saved finding.
/// In a folder of fixtures, an earlier report is not a fixture.
void refuse_report_over(const std::string& path, const CheckInputs& inputs);

/// For a file of `--out DIR`. Throws Error.
void refuse_output_over(const std::string& path, const std::string& input);

}  // namespace jostle::cli

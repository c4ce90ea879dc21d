#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace jostle::engine {

struct FixtureFolder {
  std::vector<std::string> paths;  ///< Sorted.
  std::string note;                ///< Counts the other files by extension, if there are any. Safe to print.
};

/// Whether a folder's file of this name is a fixture: `*.json` or `*.jsonc`.
bool has_fixture_extension(const std::filesystem::path& path);

/// Whether it has a fixture on each line: `*.jsonl` or `*.ndjson`.
bool has_lines_extension(const std::filesystem::path& path);

/// Recursively, without hidden folders, `node_modules`, and the files and folders of `left_out`.
/// Throws Error if the folder cannot be read, or has no fixture.
FixtureFolder list_fixture_folder(const std::string& folder, std::span<const std::string> left_out);

}  // namespace jostle::engine

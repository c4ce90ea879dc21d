#pragma once

#include <filesystem>

namespace jostle::cli {

/// Whether it is a regular file that starts as one of jostle's reports does, in any format.
bool is_report_file(const std::filesystem::path& path);

/// The same for the JSON report alone.
bool is_json_report_file(const std::filesystem::path& path);

/// Whether it starts with an object or array.
bool starts_as_json(const std::filesystem::path& path);

}  // namespace jostle::cli

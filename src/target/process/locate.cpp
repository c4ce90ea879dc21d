#include "target/process/locate.hpp"

#include <cstdlib>
#include <filesystem>

#include "base/words.hpp"
#include "target/process/files.hpp"

namespace jostle::target {

std::string program_file(const Spec& spec) {
  namespace fs = std::filesystem;
  const fs::path program = spec.command.front();
  const char* const path = std::getenv("PATH");
  const bool is_searched = !program.has_parent_path() && path != nullptr;
  for (const std::string& folder : split(is_searched ? path : "", fs::path::preferred_separator == '/' ? ":" : ";")) {
    const fs::path file = fs::path(names_folder(spec.cwd) ? "" : spec.cwd) / folder / program;
    std::error_code unknown;
    const fs::file_status status = fs::status(file, unknown);
    if (fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) != fs::perms::none)
      return file.string();
  }
  return "";
}

}  // namespace jostle::target

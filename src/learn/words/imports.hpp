#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

// The files that one file of a program names, in each language. Only those that exist are returned.
namespace jostle::learn {

using Paths = std::vector<std::filesystem::path>;

/// Folders in which modules are looked for by name, besides those around the file itself.
struct ModuleFolders {
  Paths python;
  Paths node;
};

/// Whether the extension is that of a script.
bool is_script(const std::filesystem::path& path);

/// The file of a module such as `shop.orders`, and those of its packages.
Paths python_module(std::string_view name, const Paths& folders);

Paths python_imports(std::string_view text, const std::filesystem::path& file, const ModuleFolders& folders);

/// For JavaScript, and the plain `require` of Ruby and PHP.
Paths required_files(std::string_view text, const std::filesystem::path& file, const ModuleFolders& folders);

/// The scripts and programs that a shell script names, as far as its own assignments tell. It adds to `folders` what
/// the script sets NODE_PATH and PYTHONPATH to.
Paths named_by_shell(std::string_view text, const std::filesystem::path& folder, ModuleFolders& folders);

/// The shared libraries that an executable names, apart from those that any program has.
Paths libraries_of(std::string_view bytes, const std::filesystem::path& file);

}  // namespace jostle::learn

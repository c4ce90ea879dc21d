// What `--call` names.
#include <algorithm>
#include <array>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"
#include "target/spec.hpp"

namespace jostle::target {
namespace {

namespace fs = std::filesystem;

constexpr auto javascript_extensions = std::to_array<std::string_view>({".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"});

/// Where Node would find a package, from the working directory up.
std::string installed_package(const std::string& name, const std::string& cwd) {
  std::error_code unknown;
  for (fs::path folder = fs::absolute(cwd.empty() ? "." : cwd, unknown).lexically_normal();;
       folder = folder.parent_path()) {
    if (const fs::path package = folder / "node_modules" / name; fs::exists(package, unknown)) return package.string();
    if (!folder.has_relative_path()) return "";
  }
}

}  // namespace

Callee callee_of(const Spec& spec) {
  const std::size_t colon = spec.call.rfind(':');
  if (colon == std::string::npos || colon == 0 || colon + 1 == spec.call.size())
    fail("--call: expected FILE:FUNCTION or MODULE:FUNCTION, such as shop.py:total, not '{}'", visible(spec.call));
  const std::string place = spec.call.substr(0, colon);
  const std::string extension = fs::path(place).extension().string();
  Callee callee{.language = Language::python, .interpreter = spec.interpreter};
  std::vector<std::string> code{place};
  if (std::ranges::count(javascript_extensions, extension) > 0) {
    callee.language = Language::javascript;
  } else if (extension != ".py") {
    const std::string package = installed_package(place, spec.cwd);
    const bool may_be_python = place.find_first_of("@/-") == std::string::npos && package.empty();
    const bool is_python =
        spec.interpreter.empty() ? may_be_python : std::ranges::any_of(spec.interpreter, names_python);
    if (!is_python) callee.language = Language::javascript;
    code = is_python ? std::vector<std::string>{"-m", place} : std::vector{package.empty() ? place : package};
  }
  if (callee.interpreter.empty()) callee.interpreter = {callee.language == Language::python ? "python3" : "node"};
  callee.command = callee.interpreter;
  callee.command.insert(callee.command.end(), code.begin(), code.end());
  return callee;
}

bool names_python(const std::string& word) {
  const fs::path path(word);
  std::string name = (path.extension() == ".exe" ? path.stem() : path.filename()).string();
  name.erase(name.find_last_not_of("0123456789.") + 1);
  return name == "python" || name == "pypy" || name == "py";
}

}  // namespace jostle::target

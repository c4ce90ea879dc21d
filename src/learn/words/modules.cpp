#include "learn/words/modules.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "json/parse.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

void append(std::vector<Path>& list, const std::vector<Path>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// Collects what one file imports.
struct Imports {
  const Source& importer;
  std::vector<Source> found;

  Path folder() const { return importer.path.parent_path(); }

  void add(const std::optional<Path>& file, bool same_package) {
    if (!file) return;
    const Language language = language_of(*file).value_or(importer.language);
    found.push_back({*file, language, importer.distance + (same_package ? 0 : 1)});
  }
};

std::vector<Path> python_folders(const Environment& environment) {
  std::vector<Path> folders = environment.script_folders;
  folders.push_back(environment.cwd);
  append(folders, environment.folders_in("PYTHONPATH"));
  append(folders,
         matching(environment.interpreter.parent_path().parent_path(),
                  {"lib/python3*/site-packages", "local/lib/python3*/dist-packages", "lib/python3*/dist-packages",
                   "Lib/site-packages", "versions/*/lib/python3*/site-packages"}));
  append(folders, matching(environment.value_of("HOME"), {".local/lib/python3*/site-packages"}));
  return folders;
}

std::optional<Path> python_file(std::span<const Path> folders, const std::string& module) {
  const std::string path = replaced(module, ".", "/");
  for (const Path& folder : folders) {
    for (const Path& file : {folder / path / "__init__.py", folder / (path + ".py")}) {
      if (is_file(file)) return file;
    }
  }
  return std::nullopt;
}

/// Reads `a.b.c`, and moves on past it.
std::string dotted_name(const Tokens& tokens, std::size_t& at) {
  if (!tokens[at].is_name() || tokens[at].is("import")) return {};
  std::string name(tokens[at++].text);
  for (; tokens[at].is(".") && tokens[at + 1].is_name(); at += 2) name.append(".").append(tokens[at + 1].text);
  return name;
}

/// Reads `a.b as c, d` or `(a, b)`.
std::vector<std::string> imported_names(const Tokens& tokens, std::size_t at) {
  std::vector<std::string> names;
  if (tokens[at].is("(")) ++at;
  while (tokens[at].is_name()) {
    names.push_back(dotted_name(tokens, at));
    if (tokens[at].is("as")) at += 2;
    if (!tokens[at++].is(",")) break;
  }
  return names;
}

void add_python_module(const std::string& module, std::span<const Path> folders, Imports& imports) {
  const auto file = python_file(folders, module);
  if (!file) return;
  const std::string top = module.substr(0, module.find('.'));
  const Path& importer = imports.importer.path;
  imports.add(file, std::ranges::find(importer, Path(top)) != importer.end() ||
                        real_path(*file).parent_path() == imports.folder());
}

void add_python_from(const Tokens& tokens, std::size_t at, std::span<const Path> folders, Imports& imports) {
  std::size_t dots = 0;
  for (; tokens[at].is(".", "..."); ++at) dots += tokens[at].text.size();
  const std::string package = dotted_name(tokens, at);
  if (!tokens[at].is("import")) return;
  std::vector<std::string> modules{package};
  for (const std::string& name : imported_names(tokens, at + 1)) {
    modules.push_back(package.empty() ? name : package + "." + name);
  }
  Path base = imports.importer.path;
  for (std::size_t up = 0; up < dots; ++up) base = base.parent_path();
  for (const std::string& module : modules) {
    if (dots == 0) add_python_module(module, folders, imports);
    if (dots > 0) imports.add(python_file({&base, 1}, module), true);
  }
}

/// The scripts that setuptools writes import nothing of the program, but start with `__requires__ = 'name==1.0'`.
void add_entry_point(std::string_view requirement, std::span<const Path> folders, Imports& imports) {
  const std::string package = replaced(lower_case(requirement.substr(0, requirement.find('='))), "-", "_");
  for (const std::string& module : {package + ".__main__", package + ".cli", package}) {
    imports.add(python_file(folders, module), true);
  }
}

void add_python_imports(const Tokens& tokens, std::span<const Path> folders, Imports& imports) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].is("__requires__")) add_entry_point(tokens[at + 2].text, folders, imports);
    if (!tokens[at].starts_line && !tokens[at - 1].is(";", ":")) continue;
    if (tokens[at].is("from")) add_python_from(tokens, at + 1, folders, imports);
    if (!tokens[at].is("import")) continue;
    for (const std::string& module : imported_names(tokens, at + 1)) add_python_module(module, folders, imports);
  }
}

std::optional<Path> with_javascript_extension(const Path& path) {
  for (const char* const end : {"", ".js", ".cjs", ".mjs", ".ts", "/index.js", "/index.ts"}) {
    if (is_file(path.string() + end)) return path.string() + end;
  }
  const Path typescript = Path(path).replace_extension(".ts");
  return path.extension() == ".js" && is_file(typescript) ? std::optional(typescript) : std::nullopt;
}

/// The first path under `exports`, through its conditions.
std::string exported_path(const json::Document& manifest, json::TokenId entry) {
  if (manifest.kind(entry) == json::Kind::string) return std::string(manifest.content(entry));
  if (manifest.kind(entry) != json::Kind::object) return {};
  for (const char* const condition : {".", "node", "require", "import", "default"}) {
    if (const auto inner = manifest.member(entry, condition)) return exported_path(manifest, *inner);
  }
  return {};
}

/// What a package.json gives for `.` or `./part`.
std::optional<Path> package_entry(const Path& package, const std::string& part) {
  const auto manifest = json::try_parse(read_part(package / "package.json", 0, 1U << 20)).document;
  if (!manifest || manifest->kind(json::root) != json::Kind::object) return std::nullopt;
  auto entry = manifest->member(json::root, "exports");
  if (part != ".") {
    entry = entry && manifest->kind(*entry) == json::Kind::object ? manifest->member(*entry, part) : std::nullopt;
  } else if (!entry) {
    entry = manifest->member(json::root, "main");
  }
  return entry ? with_javascript_extension(package / exported_path(*manifest, *entry)) : std::nullopt;
}

std::optional<Path> package_file(const Path& modules, const std::string& name) {
  const std::size_t slash = name.find('/', name.starts_with('@') ? name.find('/') + 1 : 0);
  const auto exported = slash == std::string::npos
                            ? std::nullopt
                            : package_entry(modules / name.substr(0, slash), "." + name.substr(slash));
  return exported ? exported : javascript_file(modules / name);
}

std::optional<Path> find_package(Path folder, const std::string& name, std::span<const Path> global_folders) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (auto file = package_file(folder / "node_modules", name)) return file;
  }
  for (const Path& modules : global_folders) {
    if (auto file = package_file(modules, name)) return file;
  }
  return std::nullopt;
}

void add_javascript_imports(const Tokens& tokens, std::span<const Path> folders, Imports& imports) {
  static const WordSet builtin("assert buffer crypto events fs http https module os path process stream url util zlib");
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is_string()) continue;
    const bool called = tokens[at - 1].is("(") && (tokens[at - 2].is("require", "import") ||
                                                   (tokens[at - 2].is("resolve") && tokens[at - 4].is("require")));
    const bool joined = tokens[at - 2].is("__dirname") && tokens[at].text.ends_with(".js");
    if (!called && !joined && !tokens[at - 1].is("from", "import")) continue;
    const std::string name(joined ? trimmed(tokens[at].text, "/") : tokens[at].text);
    if (joined || name.starts_with('.') || name.starts_with('/')) {
      imports.add(javascript_file(imports.folder() / name), true);
    } else if (!builtin.contains(name)) {
      imports.add(find_package(imports.folder(), name, folders), false);
    }
  }
}

/// Any string that names a PHP file counts, since an autoloader has them in a table, relative to a folder above it.
void add_php_imports(const Tokens& tokens, Imports& imports) {
  const Path folder = imports.folder();
  const std::vector<Path> folders{folder, folder / "..", folder / "../..", "/usr/share/php"};
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view name = tokens[at].text;
    if (!tokens[at].is_string() || !name.ends_with(".php")) continue;
    const auto file = Path(name).is_absolute() && is_file(name) ? Path(name) : find_in(folders, trimmed(name, "/"));
    imports.add(file, !name.ends_with("/autoload.php"));
  }
}

void add_ruby_imports(const Tokens& tokens, std::span<const Path> folders, Imports& imports) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is_string()) continue;
    const Token verb = tokens[tokens[at - 1].is("(") ? at - 2 : at - 1];
    const Path name = Path(tokens[at].text).replace_extension(".rb");
    const Path folder = imports.folder();
    if (verb.is("require_relative")) imports.add(find_in({&folder, 1}, name), true);
    if (verb.is("require")) imports.add(find_in(folders, name), name.has_parent_path());
  }
}

}  // namespace

Modules::Modules(const Environment& environment)
    : python_folders_(python_folders(environment)),
      node_folders_(environment.folders_in("NODE_PATH")),
      ruby_folders_(environment.folders_in("RUBYLIB")) {
  const Path prefix = environment.interpreter.parent_path().parent_path();
  append(node_folders_, matching(prefix, {"share/nodejs", "lib/nodejs"}));
  for (const Path& folder : environment.script_folders) append(ruby_folders_, matching(folder, {".", "lib", "../lib"}));
  append(ruby_folders_, matching(prefix, {"lib/ruby/vendor_ruby", "lib/ruby/gems/*/gems/*/lib",
                                          "share/rubygems-integration/*/gems/*/lib", "../var/lib/gems/*/gems/*/lib"}));
}

std::vector<Source> Modules::imported_by(const Source& source, const Tokens& tokens) const {
  Imports imports{source};
  switch (source.language) {
    case Language::python: add_python_imports(tokens, python_folders_, imports); break;
    case Language::javascript: add_javascript_imports(tokens, node_folders_, imports); break;
    case Language::php: add_php_imports(tokens, imports); break;
    case Language::ruby: add_ruby_imports(tokens, ruby_folders_, imports); break;
    default: break;
  }
  return std::move(imports.found);
}

std::vector<Path> python_main_files(const std::string& module, const Environment& environment) {
  if (module.empty() || !is_word_letter(module[0])) return {};
  const std::vector<Path> folders = python_folders(environment);
  std::vector<Path> files;
  for (const std::string& name : {module + ".__main__", module}) {
    if (const auto file = python_file(folders, name)) files.push_back(*file);
  }
  return files;
}

std::optional<Path> javascript_file(const Path& path) {
  const auto entry = package_entry(path, ".");
  return entry ? entry : with_javascript_extension(path);
}

}  // namespace jostle::learn::lexicon

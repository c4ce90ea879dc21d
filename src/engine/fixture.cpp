#include "engine/fixture.hpp"

#include <algorithm>
#include <filesystem>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"

namespace jostle::engine {
namespace {

namespace fs = std::filesystem;
using Sources = std::vector<FixtureSource>;

FixtureSource file_source(const std::string& path, std::uint64_t max_bytes) {
  return {path, [=] { return Fixture(path, 1, json::parse(read_file(path, max_bytes), path)); }};
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

/// What a user's tools keep in a project is not a fixture.
bool is_tools_folder(const fs::path& path) {
  return path.filename().string().starts_with('.') || path.filename() == "node_modules";
}

void add_folder(Sources& sources, const std::string& folder, std::uint64_t max_bytes,
                std::span<const std::string> left_out) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code unknown;
    const auto is_this = [&](const std::string& path) { return fs::equivalent(path, entry->path(), unknown); };
    if (std::ranges::any_of(left_out, is_this)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(unknown)) {
      if (extension_of(entry->path()) == ".json") paths.push_back(entry->path().lexically_normal().generic_string());
    } else if (is_tools_folder(entry->path())) {
      entry.disable_recursion_pending();
    }
  }
  if (error) fail("cannot read the folder {}: {}", visible(folder), error.message());
  if (paths.empty()) fail("{}: the folder has no *.json file", visible(folder));
  std::ranges::sort(paths);
  for (const std::string& path : paths) sources.push_back(file_source(path, max_bytes));
}

void add_lines(Sources& sources, const std::string& path, std::uint64_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  drop_byte_order_mark(text);
  // Parsing it whole names the encoding once, and not for every line.
  if (has_wide_characters(text)) json::parse(text, path);
  const std::size_t before = sources.size();
  std::string_view rest = text;
  for (std::uint64_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    if (std::ranges::all_of(line, json::is_space)) continue;
    sources.push_back({formatted("{}:{}", path, number), [path, number, bytes = std::string(line)] {
                         json::Parsed parsed = json::try_parse(bytes);
                         if (parsed.document) return Fixture(path, number, std::move(*parsed.document));
                         parsed.error.position.line = 1;
                         throw Error(parsed.error.message(path, number));
                       }});
  }
  if (sources.size() == before) fail("{}: empty file: there is no document", visible(path));
}

}  // namespace

std::string Fixture::shape(json::TokenId id) const { return json::shape_of(document_, parents_, id); }

finding::Place Fixture::place(json::TokenId id, json::Offset offset) const {
  Position position = position_of(document_.source(), offset);
  position.line += first_line_ - 1;
  return {path_, json::pointer_to(document_, id), shape(id), position};
}

std::vector<FixtureSource> find_fixtures(std::span<const std::string> operands, std::uint64_t max_bytes,
                                         std::span<const std::string> left_out) {
  Sources sources;
  for (const std::string& operand : operands) {
    try {
      std::error_code unknown;
      if (operand == "-") {
        sources.push_back(fixture_from_text("stdin", read_stream(stdin, "stdin", max_bytes)));
      } else if (fs::is_directory(operand, unknown)) {
        add_folder(sources, operand, max_bytes, left_out);
      } else if (extension_of(operand) == ".jsonl" || extension_of(operand) == ".ndjson") {
        add_lines(sources, operand, max_bytes);
      } else {
        sources.push_back(file_source(operand, max_bytes));
      }
    } catch (const Error& error) {
      sources.push_back({operand, [error]() -> Fixture { throw error; }});
    }
  }
  return sources;
}

FixtureSource fixture_from_text(const std::string& name, std::string text) {
  return {name, [name, text = std::move(text)] { return Fixture(name, 1, json::parse(text, name)); }};
}

}  // namespace jostle::engine

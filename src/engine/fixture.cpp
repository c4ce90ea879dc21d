#include "engine/fixture.hpp"

#include <algorithm>
#include <filesystem>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/utf8.hpp"
#include "engine/fixtures/folder.hpp"
#include "finding/finding.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "schema/make/documents.hpp"

namespace jostle::engine {
namespace {

using Sources = std::vector<FixtureSource>;

/// Each is a fixture, with its own entry in the report.
constexpr std::ptrdiff_t most_lines = 500'000;

FixtureSource file_source(const std::string& path, std::uint64_t max_bytes, bool is_named) {
  return {path, [=] { return Fixture(path, 1, json::parse_relaxed(read_file(path, max_bytes), path)); }, is_named};
}

FixtureSource stdin_source(std::uint64_t max_bytes) {
  const std::string name = "stdin";
  return {name, [name, text = read_stream(stdin, name, max_bytes)] {
            return Fixture(name, 1, json::parse_relaxed(text, name));
          }};
}

void add_lines(Sources& sources, const std::string& path, std::uint64_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  drop_byte_order_mark(text);
  // Parsing it whole names the encoding once, and not for every line.
  if (has_wide_characters(text)) json::parse(text, path);
  if (std::count(text.begin(), text.end() - (text.empty() ? 0 : 1), '\n') >= most_lines)
    fail("{}: more than the limit of {} lines; split the file, or take a part of it", visible(path), most_lines);
  const std::size_t before = sources.size();
  std::string_view rest = text;
  for (std::uint64_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    if (std::ranges::all_of(line, json::is_space)) continue;
    auto load = [path, number, bytes = std::string(line)] {
      json::Parsed parsed = json::try_parse_file(bytes);
      if (parsed.document) return Fixture(path, number, {std::move(*parsed.document)});
      parsed.error.position.line = 1;
      throw Error(parsed.error.message(path, number));
    };
    sources.push_back({.name = formatted("{}:{}", path, number), .load = std::move(load), .is_named = false});
  }
  if (sources.size() == before) fail("{}: empty file: there is no document", visible(path));
}

}  // namespace

std::string Fixture::shape(json::TokenId id) const { return json::shape_of(document_, parents_, id); }

finding::Place Fixture::place(json::TokenId id, json::Offset offset) const {
  Position position = position_of(text(), offset);
  position.line += first_line_ - 1;
  return {path_, json::pointer_to(document_, id), shape(id), position};
}

std::vector<FixtureSource> find_fixtures(std::span<const std::string> operands, std::uint64_t max_bytes,
                                         std::span<const std::string> left_out, std::vector<std::string>* notes) {
  Sources sources;
  for (const std::string& operand : operands) {
    try {
      std::error_code unknown;
      if (operand == "-") {
        sources.push_back(stdin_source(max_bytes));
      } else if (std::filesystem::is_directory(operand, unknown)) {
        const FixtureFolder folder = list_fixture_folder(operand, left_out);
        for (const std::string& path : folder.paths) sources.push_back(file_source(path, max_bytes, false));
        if (notes != nullptr && !folder.note.empty()) notes->push_back(folder.note);
      } else if (has_lines_extension(operand)) {
        add_lines(sources, operand, max_bytes);
      } else {
        sources.push_back(file_source(operand, max_bytes, true));
      }
    } catch (const Error& error) {
      sources.push_back({operand, [error]() -> Fixture { throw error; }});
    }
  }
  return sources;
}

FixtureSource fixture_from_text(const std::string& name, std::string text) {
  return {name, [name, text = std::move(text)] { return Fixture(name, 1, {json::parse(text, name)}); }};
}

FixtureSource fixture_from_schema(std::shared_ptr<const schema::Schema> schema) {
  const schema::Documents documents(*schema);
  FixtureSource source = fixture_from_text(std::string(finding::generated_fixture), documents.at(0).text);
  source.candidate = [documents, kept = std::move(schema)](std::uint64_t number) { return documents.at(number).text; };
  return source;
}

}  // namespace jostle::engine

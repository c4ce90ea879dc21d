#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "finding/finding.hpp"
#include "json/relaxed.hpp"

namespace jostle::engine {

/// A user's good document.
class Fixture {
 public:
  Fixture(std::string path, std::uint64_t first_line, json::RelaxedDocument parsed)
      : path_(std::move(path)),
        first_line_(first_line),
        document_(std::move(parsed.document)),
        written_(std::move(parsed.written)),
        parents_(document_.parents()) {}

  /// Strict JSON, with spaces where the file has comments or trailing commas.
  const json::Document& document() const { return document_; }
  /// Whether its file has comments or trailing commas, which the program then takes by design.
  bool is_relaxed() const { return written_.has_value(); }
  /// The file as it is, apart from a byte order mark. The document's offsets hold for it too.
  std::string_view text() const { return written_ ? std::string_view(*written_) : document_.source(); }

  std::string shape(json::TokenId id) const;

  /// The token's place, with the position of the byte at `offset`.
  finding::Place place(json::TokenId id, json::Offset offset) const;

 private:
  std::string path_;
  std::uint64_t first_line_;
  json::Document document_;
  std::optional<std::string> written_;
  std::vector<json::TokenId> parents_;
};

/// A fixture that has not been read yet, so that a broken one stops no other.
struct FixtureSource {
  std::string name;
  std::function<Fixture()> load;  ///< Throws Error. It may be called again.
  bool is_named = true;           ///< Otherwise it is one of a folder's files, or of a file's lines.
  /// If it is set, the fixture is the first of these endless texts that the program accepts.
  std::function<std::string(std::uint64_t number)> candidate;
};

/// Each operand is a file, `-`, a folder (see list_fixture_folder()) or a `.jsonl` or `.ndjson` file.
/// In a folder, the files and folders of `left_out` are passed over, and `notes` is told of those that are skipped.
std::vector<FixtureSource> find_fixtures(std::span<const std::string> operands, std::uint64_t max_bytes,
                                         std::span<const std::string> left_out = {},
                                         std::vector<std::string>* notes = nullptr);

/// Strict JSON only.
FixtureSource fixture_from_text(const std::string& name, std::string text);

/// Its candidates are the schema's valid documents. Throws Error if there are none.
FixtureSource fixture_from_schema(std::shared_ptr<const schema::Schema> schema);

}  // namespace jostle::engine

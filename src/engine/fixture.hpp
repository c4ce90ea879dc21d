#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "finding/finding.hpp"
#include "json/document.hpp"

namespace jostle::engine {

/// A user's good document.
class Fixture {
 public:
  Fixture(std::string path, std::uint64_t first_line, json::Document document)
      : path_(std::move(path)),
        first_line_(first_line),
        document_(std::move(document)),
        parents_(document_.parents()) {}

  const json::Document& document() const { return document_; }
  /// Whether its file has comments or trailing commas, which the program then takes by design.
  bool is_relaxed() const { return false; }

  std::string shape(json::TokenId id) const;

  /// The token's place, with the position of the byte at `offset`.
  finding::Place place(json::TokenId id, json::Offset offset) const;

 private:
  std::string path_;
  std::uint64_t first_line_;
  json::Document document_;
  std::vector<json::TokenId> parents_;
};

/// A fixture that has not been read yet, so that a broken one stops no other.
struct FixtureSource {
  std::string name;
  std::function<Fixture()> load;  ///< Throws Error. It may be called again.
};

/// Each operand is a file, `-`, a folder (its `*.json`, recursively) or a `.jsonl` or `.ndjson` file.
/// In a folder, the files and folders of `left_out` are passed over.
std::vector<FixtureSource> find_fixtures(std::span<const std::string> operands, std::uint64_t max_bytes,
                                         std::span<const std::string> left_out = {});

FixtureSource fixture_from_text(const std::string& name, std::string text);

}  // namespace jostle::engine

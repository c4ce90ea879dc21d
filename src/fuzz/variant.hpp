#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/case.hpp"
#include "engine/fixture.hpp"
#include "finding/finding.hpp"
#include "learn/difference.hpp"
#include "shrink/edit.hpp"

namespace jostle::fuzzing {

/// A case that is learned or made from a schema, seen by how it differs from the fixture, whatever steps have made it.
class Variant {
 public:
  /// The text is valid JSON, and the fixture outlives this.
  Variant(const json::Document& fixture, std::string_view text);
  /// The case's origin is the fixture.
  explicit Variant(const engine::Case& some);

  /// They give the text's value. If its members have another order than they would give, one edit gives the text.
  json::Edits edits() const;

  /// From edits that give the text and fail: drops differences, and then what is inside the new values.
  json::Edits fewest_edits(json::Edits failing, const shrink::EditsFail& fails) const;

  /// The fixture's value at the first difference, or the container that gains one.
  json::TokenId site() const { return differences_.empty() ? json::root : differences_.front().ours; }

  Rarity rarity() const;

  /// Fills in the family, the place and the changes. `file` is what the fixture was read from.
  void describe(const engine::Fixture& file, finding::Finding& finding) const;

  /// Source::resized() for such a case: it keeps a part of its differences.
  static std::optional<engine::Case> resized(const engine::Case& large, double part);

 private:
  /// Whether it adds so much that its size alone may take time.
  bool is_large() const;
  /// The classic mutagens that do what its differences do, with `+` between them.
  std::string family() const;
  std::vector<finding::Change> changes() const;
  std::optional<Variant> with_smaller_value(const shrink::EditsFail& fails) const;

  const json::Document* fixture_;
  json::Document document_;
  std::vector<learn::Difference> differences_;
};

}  // namespace jostle::fuzzing

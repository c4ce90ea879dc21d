#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/rarity.hpp"
#include "json/edit.hpp"

namespace jostle::spell {

/// Of two edits that are both needed, the one with the later family names the finding.
enum class Family : std::uint8_t { order, whitespace, string, number, framing };
inline constexpr int family_count = 5;

std::string_view name_of(Family family);

/// What a spelling touches. Those of different groups, up to `number`, can share one run.
enum class Group : std::uint8_t { order, whitespace, value, key, number, padding, delivery, boundary, serializer, mix };

/// A way to write any document that keeps its value.
struct Spelling {
  std::string name;
  Group group;
  Rarity rarity;
  std::string description;  ///< For a serializer, its name as "written by" shows it.
  std::function<void(const json::Document&, std::uint64_t seed, const json::EditSink&)> make;
  bool needs_whole_fixture = false;  ///< An excerpt does not stand in for a large one.

  json::Edits edits(const json::Document& document, std::uint64_t seed) const;

  /// None for a serializer or a mix, which combine several.
  std::optional<Family> family() const;
};

using Selection = std::vector<const Spelling*>;

/// Every spelling. Of those with one rarity, the most likely in real life comes first.
const std::vector<Spelling>& catalogue();

/// Names are families, spellings or `everyday`, and may be joined by commas. Throws Error for an unknown one.
Selection select(std::span<const std::string> only, std::span<const std::string> skip);

// The tables that the catalogue is made of, one to a file.
std::vector<Spelling> serializer_spellings();
std::vector<Spelling> order_spellings();
std::vector<Spelling> whitespace_spellings();
std::vector<Spelling> string_spellings();
std::vector<Spelling> number_spellings();
std::vector<Spelling> framing_spellings();

}  // namespace jostle::spell

#include "spell/extras.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "base/format.hpp"
#include "base/words.hpp"
#include "json/number.hpp"
#include "json/string.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

using json::Document;
using json::Kind;
using json::TokenId;
using Offers = std::vector<Offer>;

constexpr std::size_t most_numbers = 64;
constexpr std::size_t most_containers = 16;
constexpr json::Offset most_copied_bytes = 4096;

// Each spelling on an enriched document costs a run, so these are the few that differ most.
constexpr std::string_view of_elements = "reversed,sorted,rotated";
constexpr std::string_view of_numbers =
    "point-zero,written-out,scientific,point-right,point-left,exponent,exponent-plus,zeros-1,zeros-8,zeros-24";
constexpr std::string_view of_characters =
    "value-non-ascii,value-unescaped,value-slash,value-upper-hex,value-long-escapes,value-short-escapes,"
    "value-punctuation,value-letters,value-digits,value-all";

constexpr auto all_extras = std::to_array<ExtraRow>({
    {Extra::characters, Base::richer_values, "", of_characters, true, true},
    {Extra::final_backslash, Base::richer_values, "a final backslash", "value-long-escapes,compact,airy", true, true},
    {Extra::empty_container, Base::more_entries, "an empty container", "space-in-empty,newline-in-empty,reversed",
     false},
    {Extra::copied_element, Base::more_entries, "an element of another array", of_elements, false},
    {Extra::repeated_element, Base::more_entries, "a repeated element", of_elements, false},
    {Extra::fraction, Base::richer_values, "a fraction", of_numbers, true},
    {Extra::negative, Base::richer_values, "a negative number", of_numbers, true},
    {Extra::schema_member, Base::schema_members, "a member of the schema",
     "reversed,sorted,airy,point-zero,scientific,value-all,key-all", false},
});

/// Whether the content has this character, or for a raw one, any of its length in UTF-8.
bool has_like(std::string_view content, std::string_view character) {
  const auto kind = [](char lead) { return std::max(static_cast<unsigned char>(lead) >> 4, 0xD); };
  if (static_cast<unsigned char>(character[0]) < 0x80) return content.find(character) != std::string_view::npos;
  return std::ranges::any_of(
      content, [&](char byte) { return static_cast<unsigned char>(byte) >= 0xC0 && kind(byte) == kind(character[0]); });
}

/// Whether a slash or backslash after it could make a root, a parent or a home folder, as after "", "..", "~" or "C:".
bool could_become_a_root(std::string_view content) {
  const std::string text = json::unescape(content);
  return text.find_first_not_of(R"(./\~ )") == std::string::npos || text.ends_with(':');
}

/// A backslash only follows words, and never a path or an address.
Offers final_backslashes(const Document& fixture, std::span<const TokenId> strings) {
  Offers offers;
  for (const TokenId id : strings) {
    const std::string_view content = fixture.content(id);
    if (could_become_a_root(content) || json::unescape(content).find_first_of(R"(/\:)") != std::string::npos) continue;
    offers.push_back({{.at = fixture[id].end - 1, .text = R"(\\)", .place = id}});
  }
  return offers;
}

Offers fractions(const Document& fixture) {
  const auto is_integer = [&](TokenId id) {
    return fixture.kind(id) == Kind::number && fixture.text(id).find_first_of(".eE") == std::string_view::npos;
  };
  Offers offers;
  // A half is exact in binary too, so it brings no rounding of its own.
  for (const TokenId id : representatives(fixture, most_numbers, is_integer))
    offers.push_back({{.at = fixture[id].end, .text = ".5", .place = id}});
  return offers;
}

Offers signs(const Document& fixture) {
  const auto is_positive = [&](TokenId id) {
    if (fixture.kind(id) != Kind::number) return false;
    const json::Decimal number = json::to_decimal(fixture.text(id));
    return !number.negative && !number.is_zero();
  };
  Offers offers;
  for (const TokenId id : representatives(fixture, most_numbers, is_positive))
    offers.push_back({{.at = fixture[id].begin, .text = "-", .place = id}});
  return offers;
}

std::vector<TokenId> filled_containers(const Document& fixture, Kind kind) {
  return representatives(fixture, most_containers,
                         [&](TokenId id) { return fixture.kind(id) == kind && !fixture.children(id).empty(); });
}

/// At the end, so that the fixture's elements keep their indexes.
json::Addition last_element(const Document& fixture, TokenId array, std::string_view text) {
  json::Offset end = 0;
  for (const TokenId element : fixture.children(array)) end = fixture[element].end;
  return {.at = end, .text = formatted(",{}", text), .place = array};
}

/// An object gets members that the program has to skip, and an array of containers one more of their kind.
Offers empty_containers(const Document& fixture) {
  Offers offers;
  for (const TokenId object : filled_containers(fixture, Kind::object)) {
    if (fixture.member(object, "jostle_array") || fixture.member(object, "jostle_object")) continue;
    const json::Offset at = fixture[object + 1].begin;
    offers.push_back({{.at = at, .text = R"("jostle_array":[],)", .place = object},
                      {.at = at, .text = R"("jostle_object":{},)", .place = object}});
  }
  for (const TokenId array : filled_containers(fixture, Kind::array)) {
    if (fixture[array + 1].is_container())
      offers.push_back({last_element(fixture, array, fixture.kind(array + 1) == Kind::array ? "[]" : "{}")});
  }
  return offers;
}

std::optional<TokenId> small_element(const Document& fixture, TokenId array) {
  for (const TokenId element : fixture.children(array)) {
    if (fixture.span(element).size() <= most_copied_bytes) return element;
  }
  return std::nullopt;
}

Offer copy_into(const Document& fixture, TokenId array, TokenId element) {
  Offer offer{last_element(fixture, array, fixture.text(element))};
  offer.front().copy_of = element;
  return offer;
}

Offers repeated_elements(const Document& fixture) {
  Offers offers;
  for (const TokenId array : filled_containers(fixture, Kind::array)) {
    if (const auto element = small_element(fixture, array)) offers.push_back(copy_into(fixture, array, *element));
  }
  return offers;
}

/// Whether a string in the value looks like a path, a file's name or a host. In another array, such as one of things to
/// delete, it would get a meaning that the user never gave it.
bool may_name_something_real(const Document& fixture, TokenId value) {
  const auto is_suffix = [](char one, char next) { return one == '.' && is_word_letter(next); };
  for (TokenId id = value; id < fixture[value].next; ++id) {
    if (fixture.kind(id) != Kind::string) continue;
    const std::string text = json::unescape(fixture.content(id));
    if (text.find_first_of(R"(/\~)") != std::string::npos || text == "." || text == ".." ||
        std::ranges::adjacent_find(text, is_suffix) != text.end())
      return true;
  }
  return false;
}

/// An array of objects, as one of them shows it.
struct RecordArray {
  TokenId array;
  TokenId record;
  std::set<std::string_view> names;

  /// They share most of the names of the smaller record.
  bool is_like(const RecordArray& other) const {
    const auto shared = std::ranges::count_if(names, [&](std::string_view name) { return other.names.contains(name); });
    return 2 * static_cast<std::size_t>(shared) > std::min(names.size(), other.names.size());
  }
};

Offers copied_elements(const Document& fixture) {
  std::vector<RecordArray> arrays;
  for (const TokenId array : filled_containers(fixture, Kind::array)) {
    const std::optional<TokenId> record = small_element(fixture, array);
    if (!record || fixture.kind(*record) != Kind::object) continue;
    arrays.push_back({array, *record, {}});
    for (const TokenId value : fixture.children(*record)) arrays.back().names.insert(fixture.text(value - 1));
  }
  Offers offers;
  for (const RecordArray& to : arrays) {
    const auto from = std::ranges::find_if(arrays, [&](const RecordArray& other) {
      return &other != &to && other.is_like(to) && !may_name_something_real(fixture, other.record);
    });
    if (from != arrays.end()) offers.push_back(copy_into(fixture, to.array, from->record));
  }
  return offers;
}

Offers unnamed_offers(const Document& fixture, std::span<const TokenId> strings, Extra extra) {
  switch (extra) {
    case Extra::final_backslash: return final_backslashes(fixture, strings);
    case Extra::empty_container: return empty_containers(fixture);
    case Extra::copied_element: return copied_elements(fixture);
    case Extra::repeated_element: return repeated_elements(fixture);
    case Extra::fraction: return fractions(fixture);
    case Extra::negative: return signs(fixture);
    default: return {};
  }
}

}  // namespace

std::span<const ExtraRow> extra_rows() { return all_extras; }

Offers offer_characters(const Document& fixture, std::span<const TokenId> strings,
                        std::span<const std::string_view> characters) {
  Offers offers;
  for (const TokenId id : strings) {
    const std::string_view content = fixture.content(id);
    const bool takes_separators = !could_become_a_root(content);
    Offer offer;
    for (const std::string_view character : characters) {
      const bool is_separator = character == "/" || character == R"(\\)";
      if ((is_separator && !takes_separators) || has_like(content, character)) continue;
      offer.push_back({.at = fixture[id].end - 1, .text = std::string(character), .place = id});
    }
    if (!offer.empty()) offers.push_back(std::move(offer));
  }
  return offers;
}

Offers offer_extra(const Document& fixture, std::span<const TokenId> strings, const ExtraRow& row) {
  Offers offers = unnamed_offers(fixture, strings, row.extra);
  for (Offer& offer : offers) {
    for (json::Addition& addition : offer) addition.name = row.name;
  }
  return offers;
}

}  // namespace jostle::spell

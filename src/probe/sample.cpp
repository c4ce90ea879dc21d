#include "probe/sample.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "json/number.hpp"
#include "json/string.hpp"

namespace jostle::probing {
namespace {

constexpr std::size_t few_fixtures = 10;

/// More than these were named by a wildcard, and not by hand.
constexpr std::ptrdiff_t few_named_fixtures = 20;

/// A double holds any number of so many digits.
constexpr std::size_t digits_of_a_double = 15;

/// The names of what a token is and has. Tokens with the same names get the same spellings.
using TokenKinds = std::vector<std::string_view>;

void add_number_kinds(std::string_view text, TokenKinds& kinds) {
  const json::NumberParts parts = json::split_number(text);
  const bool is_whole = parts.fraction.find_first_not_of('0') == std::string_view::npos;
  if (parts.fraction.empty() && parts.exponent.empty()) kinds.emplace_back("integer");
  if (!parts.fraction.empty()) kinds.emplace_back(is_whole ? "zero fraction" : "fraction");
  if (!parts.exponent.empty()) kinds.emplace_back("exponent");
  if (parts.negative) kinds.emplace_back("negative");
  if (parts.integer.size() + parts.fraction.size() > digits_of_a_double) kinds.emplace_back("many digits");
}

/// Nothing for one that is plain.
std::string_view kind_of_character(char32_t code) {
  if (code > 0xFFFF) return "beyond U+FFFF";
  if (code > 0xFF) return "beyond Latin-1";
  if (code >= 0x7F) return "beyond ASCII";
  if (code == '/') return "slash";
  return code == '<' || code == '>' || code == '&' || code == '\'' ? "markup" : "";
}

void add_text_kinds(std::string_view content, TokenKinds& kinds) {
  const auto add = [&](std::string_view kind) {
    if (!kind.empty() && std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
  };
  if (content.empty()) add("empty");
  while (!content.empty()) {
    const Character character = json::first_character(content);
    if (content[0] == '\\') add(content.substr(0, 2));
    add(kind_of_character(character.code));
    content.remove_prefix(character.size);
  }
}

/// Whether `accept` holds for the hash of each pair of a place and a kind of token. The elements of an array are one
/// place, and a member's name is one beside its value.
bool all_features(const json::Document& document, const std::function<bool(std::uint64_t)>& accept) {
  std::vector<std::uint64_t> places(document.size());
  TokenKinds kinds;
  for (json::TokenId id = 0; id < document.size(); ++id) {
    const json::Token& token = document[id];
    kinds.assign(1, "any");
    if (token.kind() == json::Kind::number) add_number_kinds(document.text(id), kinds);
    if (token.is_text()) add_text_kinds(document.content(id), kinds);
    if (token.is_container()) {
      kinds.emplace_back(document.children(id).empty() ? "empty" : "filled");
      const std::uint64_t inside = places[id] + token.kind_bits;
      for (const json::TokenId child : document.children(id)) {
        const bool is_member = token.kind() == json::Kind::object;
        places[child] = hash(is_member ? json::unescape(document.content(child - 1)) : "", inside);
        if (is_member) places[child - 1] = places[child];
      }
    }
    const auto is_accepted = [&](std::string_view kind) { return accept(hash(kind, places[id] + token.kind_bits)); };
    if (!std::ranges::all_of(kinds, is_accepted)) return false;
  }
  return true;
}

}  // namespace

Sample::Sample(std::span<const engine::FixtureSource> fixtures)
    : fixtures_(fixtures),
      takes_all_named_(std::ranges::count_if(fixtures, &engine::FixtureSource::is_named) <= few_named_fixtures) {}

bool Sample::may_leave_out() const { return fixtures_.size() > few_fixtures; }

bool Sample::leaves_out(std::size_t number, const json::Document& document) {
  if (!may_leave_out() || (takes_all_named_ && fixtures_[number].is_named)) return false;
  const bool is_known = all_features(document, [this](std::uint64_t feature) { return features_.contains(feature); });
  if (is_known) ++left_out_;
  return is_known;
}

void Sample::add_probed(const json::Document& document) {
  if (!may_leave_out()) return;
  ++probed_;
  all_features(document, [this](std::uint64_t feature) {
    features_.insert(feature);
    return true;
  });
}

std::optional<std::string> Sample::note() const {
  if (left_out_ == 0) return std::nullopt;
  return formatted("probed {} of {} in full, and ran {} only once, for adding no member, type or kind of token",
                   probed_, counted(fixtures_.size(), "fixture"), left_out_);
}

}  // namespace jostle::probing

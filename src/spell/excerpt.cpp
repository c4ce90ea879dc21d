#include "spell/excerpt.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "base/hash.hpp"
#include "json/parse.hpp"

namespace jostle::spell {
namespace {

using json::Addition;
using json::Offset;
using json::TokenId;

constexpr std::size_t largest_whole_fixture = 1U << 20;
/// More than enrichment copies of an element, so that no copy has an omission inside it.
constexpr Offset kept_bytes_of_an_array = 16U << 10;

/// The first value of each type under each member name, in ascending order.
std::vector<TokenId> first_of_each_kind(const json::Document& fixture) {
  std::vector<TokenId> firsts;
  std::unordered_set<std::uint64_t> seen;
  for (TokenId id = json::root; id < fixture.size(); ++id) {
    if (fixture.kind(id) == json::Kind::key) continue;
    const std::string_view name = fixture.is_member(id) ? fixture.text(id - 1) : "";
    if (seen.insert(hash(name, fixture[id].kind_bits)).second) firsts.push_back(id);
  }
  return firsts;
}

/// Each takes out neighbouring elements, with the comma before each.
std::vector<Addition> omissions_in(const json::Document& fixture) {
  const std::vector<TokenId> firsts = first_of_each_kind(fixture);
  const std::vector<TokenId> parents = fixture.parents();
  std::vector<Addition> omissions;
  for (TokenId id = json::root + 1; id < fixture.size();) {
    const TokenId array = parents[id];
    const json::Token& element = fixture[id];
    const auto first = std::ranges::lower_bound(firsts, id);
    if (fixture.kind(array) != json::Kind::array || id == array + 1 ||
        element.begin - fixture[array + 1].begin <= kept_bytes_of_an_array ||
        (first != firsts.end() && *first < element.next)) {
      ++id;
      continue;
    }
    const auto at = static_cast<Offset>(fixture.source().find_last_not_of(" \t\r\n,", element.begin - 1) + 1);
    if (omissions.empty() || omissions.back().at + omissions.back().omitted != at)
      omissions.push_back({.at = at, .place = array});
    omissions.back().omitted = element.end - omissions.back().at;
    id = element.next;
  }
  json::lay_out(omissions);
  return omissions;
}

}  // namespace

std::optional<Excerpt> excerpt_of(const json::Document& fixture) {
  if (fixture.source().size() <= largest_whole_fixture) return std::nullopt;
  std::vector<Addition> omissions = omissions_in(fixture);
  std::string text = json::extended_text(fixture, omissions);
  if (2 * text.size() > fixture.source().size()) return std::nullopt;
  return Excerpt{json::parse(std::move(text), "a shorter fixture"), std::move(omissions)};
}

std::vector<std::string_view> strings_of_shortened_array(const Excerpt& excerpt, const json::Document& fixture) {
  constexpr std::size_t most = 256;
  constexpr std::size_t shortest = 4;
  const TokenId array = std::ranges::max_element(excerpt.omissions, {}, &Addition::omitted)->place;
  const Offset end = fixture[array + 1].begin + kept_bytes_of_an_array;
  std::vector<std::string_view> strings;
  for (TokenId id = array + 1; id < fixture[array].next && fixture[id].begin < end && strings.size() < most; ++id) {
    if (fixture.kind(id) != json::Kind::string || fixture.content(id).size() < shortest) continue;
    if (std::ranges::count(strings, fixture.content(id)) == 0) strings.push_back(fixture.content(id));
  }
  return strings;
}

void add_omissions(std::vector<Addition>& additions, const Excerpt& excerpt, const json::Document& fixture) {
  const std::vector<Addition>& omissions = excerpt.omissions;
  const auto own_token = [&](TokenId id) { return json::original_token(fixture, excerpt.document, omissions, id); };
  for (Addition& addition : additions) {
    // What is added where elements are left out belongs to the last one that stays, and so comes before them.
    const auto next = std::ranges::lower_bound(omissions, addition.at, {}, [](auto& one) { return one.span.begin; });
    if (next != omissions.begin())
      addition.at += std::prev(next)->at + std::prev(next)->omitted - std::prev(next)->span.end;
    addition.place = own_token(addition.place);
    if (addition.copy_of) addition.copy_of = own_token(*addition.copy_of);
  }
  additions.insert(additions.end(), omissions.begin(), omissions.end());
  json::lay_out(additions);
}

}  // namespace jostle::spell

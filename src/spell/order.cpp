#include "spell/order.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"
#include "json/string.hpp"
#include "spell/catalogue.hpp"

namespace jostle::spell {
namespace {

using json::Document;
using Values = std::span<json::TokenId>;

/// Sorts by a rank of each member's unescaped name. Ties keep their order.
void sort_by_name(const Document& document, Values values, std::uint64_t (*rank)(const std::string& name)) {
  using Ranked = std::pair<std::uint64_t, json::TokenId>;
  std::vector<Ranked> ranked;
  ranked.reserve(values.size());
  for (const json::TokenId value : values)
    ranked.emplace_back(rank(json::unescape(document.content(value - 1))), value);
  if (std::ranges::is_sorted(ranked, {}, &Ranked::first)) return;
  std::ranges::stable_sort(ranked, {}, &Ranked::first);
  std::ranges::transform(ranked, values.begin(), &Ranked::second);
}

Spelling arranged(std::string name, std::string description, Arrangement arrange) {
  return {std::move(name), Group::order, Rarity::everyday, std::move(description),
          [arrange = std::move(arrange)](const Document& document, std::uint64_t, const json::EditSink& out) {
            reorder(document, arrange, out);
          }};
}

Spelling shuffled(std::string name, std::uint64_t stream) {
  return {std::move(name), Group::order, Rarity::everyday, "members in an order drawn from the seed",
          [stream](const Document& document, std::uint64_t seed, const json::EditSink& out) {
            Random random(seed, stream);
            reorder(document, [&](const Document&, Values values) { random.shuffle(values); }, out);
          }};
}

}  // namespace

void reorder(const Document& document, const Arrangement& arrange, const json::EditSink& out) {
  std::vector<json::TokenId> values;
  for (json::TokenId id = 0; id < document.size(); ++id) {
    if (document.kind(id) != json::Kind::object) continue;
    values.clear();
    for (const json::TokenId value : document.children(id)) values.push_back(value);
    if (values.size() > 1) arrange(document, values);
    if (!std::ranges::is_sorted(values)) out(json::Reorder{id, values});
  }
}

void by_length(const Document& document, Values values) {
  json::sort_members(document, values);
  sort_by_name(document, values, [](const std::string& name) -> std::uint64_t { return name.size(); });
}

void indices_first(const Document& document, Values values) {
  sort_by_name(document, values, [](const std::string& name) -> std::uint64_t {
    constexpr unsigned long long no_index = 0xFFFFFFFF;
    const bool digits = !name.empty() && name.size() <= 10 && name.find_first_not_of("0123456789") == std::string::npos;
    return digits && (name[0] != '0' || name.size() == 1) ? std::min(std::stoull(name), no_index) : no_index;
  });
}

std::vector<Spelling> order_spellings() {
  return {
      arranged("sorted", "members sorted by code point", json::sort_members),
      arranged("reversed", "members in reverse order",
               [](const Document&, Values values) { std::ranges::reverse(values); }),
      arranged("by-length", "members sorted by length, then bytes", by_length),
      arranged("rotated", "the first member last",
               [](const Document&, Values values) { std::ranges::rotate(values, values.begin() + 1); }),
      shuffled("shuffled-1", 1),
      shuffled("shuffled-2", 2),
  };
}

}  // namespace jostle::spell

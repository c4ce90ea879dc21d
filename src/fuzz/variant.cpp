#include "fuzz/variant.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "json/minify.hpp"
#include "json/pointer.hpp"
#include "mutate/value.hpp"
#include "shrink/search.hpp"

namespace jostle::fuzzing {
namespace {

using json::TokenId;
using learn::Difference;

constexpr std::size_t most_needed_differences = 6;
constexpr std::size_t most_ordinary_growth = 4096;
constexpr std::size_t most_shown_differences = 8;
constexpr std::size_t bytes_shown_of_a_value = 60;

std::string_view mutagen_like(const json::Document& variant, const Difference& difference) {
  if (difference.kind == Difference::Kind::removed) return "remove";
  if (difference.kind == Difference::Kind::added) return variant.is_member(difference.theirs) ? "add-member" : "append";
  const bool is_empty = variant.span(difference.theirs).size() == 2;
  switch (variant.kind(difference.theirs)) {
    case json::Kind::null: return "set-null";
    case json::Kind::boolean: return "set-boolean";
    case json::Kind::number: return "set-number";
    case json::Kind::array: return is_empty ? "empty-array" : "set-array";
    case json::Kind::object: return is_empty ? "empty-object" : "set-object";
    default: return is_empty ? "empty-string" : "set-string";
  }
}

/// The document's text with only these entries in the container.
std::string with_only(const json::Document& document, TokenId container, std::span<const TokenId> kept) {
  std::string entries;
  for (const TokenId entry : kept)
    entries.append(entries.empty() ? "" : ",").append(document.text(document.entry(entry)));
  const json::Span inside{document[container].begin + 1, document[container].end - 1};
  return json::render(document, json::Edits{json::Splice{inside, std::move(entries)}}).bytes;
}

}  // namespace

Variant::Variant(const json::Document& fixture, std::string_view text)
    : fixture_(&fixture), document_(mutate::parse_mutant(text)), differences_(learn::differences(fixture, document_)) {}

Variant::Variant(const engine::Case& some)
    : Variant(*some.origin->document, json::render(*some.origin->document, some.edits).bytes) {}

json::Edits Variant::edits() const {
  json::Edits edits = learn::edits_for(*fixture_, document_, differences_);
  if (json::minified(json::render(*fixture_, edits).bytes) == json::minified(document_.source())) return edits;
  return {json::Splice{fixture_->span(json::root), std::string(document_.text(json::root))}};
}

/// With fewer entries in one container of a new value, if that still fails.
std::optional<Variant> Variant::with_smaller_value(const shrink::EditsFail& fails) const {
  for (const Difference& difference : differences_) {
    if (difference.kind == Difference::Kind::removed) continue;
    for (TokenId id = difference.theirs; id < document_[difference.theirs].next; ++id) {
      if (!document_[id].is_container() || document_.children(id).empty()) continue;
      std::optional<Variant> smallest;
      const auto still_fails = [&](const std::vector<TokenId>& kept) {
        Variant tried(*fixture_, with_only(document_, id, kept));
        const bool has_failed = fails(tried.edits());
        if (has_failed) smallest = std::move(tried);
        return has_failed;
      };
      // The search only moves to what has failed, so it ends at the last of those.
      if (!still_fails({}))
        shrink::needed_items(document_.children(id).to_vector(), still_fails, most_needed_differences);
      if (smallest) return smallest;
    }
  }
  return std::nullopt;
}

json::Edits Variant::fewest_edits(json::Edits failing, const shrink::EditsFail& fails) const {
  const auto edits_of = [this](const std::vector<Difference>& some) { return edits_for(*fixture_, document_, some); };
  const auto still_fails = [&](const std::vector<Difference>& some) { return fails(edits_of(some)); };
  if (differences_.empty() || !still_fails(differences_)) return failing;
  failing = edits_of(shrink::needed_items(differences_, still_fails, most_needed_differences));
  Variant smaller(*fixture_, json::render(*fixture_, failing).bytes);
  while (std::optional<Variant> next = smaller.with_smaller_value(fails)) {
    smaller = std::move(*next);
    failing = smaller.edits();
  }
  return failing;
}

bool Variant::is_large() const { return document_.source().size() > fixture_->source().size() + most_ordinary_growth; }

std::optional<engine::Case> Variant::resized(const engine::Case& large, double part) {
  const Variant whole(large);
  if (!whole.is_large()) return std::nullopt;
  const auto count = static_cast<std::size_t>(part * static_cast<double>(whole.differences_.size()));
  return engine::Case{large.id, large.origin,
                      edits_for(*whole.fixture_, whole.document_, std::span(whole.differences_).first(count)),
                      large.expectation};
}

Rarity Variant::rarity() const {
  Rarity rarest = is_large() || differences_.size() > most_needed_differences ? Rarity::unusual : Rarity::everyday;
  for (const Difference& difference : differences_)
    rarest = std::max(rarest, learn::rarity_of(*fixture_, document_, difference));
  return rarest;
}

void Variant::describe(const engine::Fixture& file, finding::Finding& finding) const {
  finding.family = family();
  finding.place = file.place(site(), file.document()[site()].begin);
  finding.changes = changes();
}

std::string Variant::family() const {
  std::set<std::string> names;
  for (const Difference& difference : differences_) names.emplace(mutagen_like(document_, difference));
  return names.empty() ? "reorder" : joined(std::vector(names.begin(), names.end()), "+");
}

std::vector<finding::Change> Variant::changes() const {
  const auto shown = [](std::string_view text) { return excerpt(text, 0, bytes_shown_of_a_value); };
  std::vector<finding::Change> changes;
  for (const Difference& one : std::span(differences_).first(std::min(differences_.size(), most_shown_differences))) {
    const bool is_added = one.kind == Difference::Kind::added;
    changes.push_back(
        {json::pointer_to(*fixture_, one.ours), is_added ? "(added)" : shown(fixture_->text(one.ours)),
         one.kind == Difference::Kind::removed
             ? "(removed)"
             : shown(document_.text(is_added ? document_.entry(one.theirs) : document_.span(one.theirs)))});
  }
  return changes;
}

}  // namespace jostle::fuzzing

#include "probe/commoner.hpp"

#include "base/format.hpp"
#include "json/parse.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

/// What a spelling does to one string, name or number, without going through the whole document.
std::optional<json::Splice> respell_token(const json::Document& document, spell::Site site,
                                          const spell::Spelling& spelling, const spell::Scope& scope) {
  const std::string_view text = document.text(site.token);
  const bool is_name = document.kind(site.token) == json::Kind::key;
  const json::Document alone = json::parse(is_name ? formatted("{{{}:0}}", text) : formatted("[{}]", text), "a token");
  const json::TokenId token = json::root + 1;
  const auto in_document = [&](json::Offset at) { return at - alone[token].begin + document[site.token].begin; };
  for (json::Edit& edit : spelling.edits(alone, scope.seed)) {
    if (spell::site_of(alone, edit) != spell::Site{site.family, token}) continue;
    auto& splice = std::get<json::Splice>(edit);
    return json::Splice{{in_document(splice.span.begin), in_document(splice.span.end)}, std::move(splice.text)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<SpelledEdit> commoner_spelling(const json::Document& document, const json::Edit& failing,
                                             const spell::Spelling& own, const spell::Scope& scope,
                                             const shrink::EditsFail& fails) {
  const spell::Site site = spell::site_of(document, failing);
  if (site.family != spell::Family::string && site.family != spell::Family::number) return std::nullopt;
  for (const spell::Spelling* other : scope.spellings) {
    if (other->rarity != Rarity::everyday || other->family().value_or(site.family) != site.family) continue;
    if (other == &own) break;
    const std::optional<json::Splice> edit = respell_token(document, site, *other, scope);
    if (edit && fails({*edit})) return SpelledEdit{other, *edit};
  }
  return std::nullopt;
}

}  // namespace jostle::probing

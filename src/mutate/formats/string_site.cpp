#include "mutate/formats/string_site.hpp"

#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/safety.hpp"

namespace jostle::mutate::formats {

std::optional<std::string> string_at(const Site& site) {
  constexpr std::size_t max_bytes = 8192;
  const std::string_view content = site.document->content(site.token);
  if (content.empty() || content.size() > max_bytes) return std::nullopt;
  return json::has_escape(content) ? json::unescape(content) : std::string(content);
}

bool offer_string(const Site& site, std::string_view before, std::string_view after, Mutation& out) {
  if (after == before || !is_harmless(place_name(*site.document, site.parents, site.token), before, after))
    return false;
  out.text = json::quote(after);
  return true;
}

std::optional<json::Document> inner_document(std::string_view text) {
  const std::string_view bare = trimmed(text);
  if (!(bare.starts_with('{') && bare.ends_with('}')) && !(bare.starts_with('[') && bare.ends_with(']')))
    return std::nullopt;
  return json::try_parse(std::string(text)).document;
}

}  // namespace jostle::mutate::formats

// The mutagen for a string that holds a document.
#include <array>

#include "mutate/formats/string_site.hpp"
#include "mutate/makers.hpp"
#include "mutate/places.hpp"

namespace jostle::mutate::make {
namespace {

using InnerEdit = std::optional<json::Splice> (*)(const json::Document& document, json::TokenId token);

std::optional<json::Splice> inner_empty(const json::Document& document, json::TokenId token) {
  const json::Span span = document.span(token);
  switch (document.kind(token)) {
    case json::Kind::number: return json::Splice{span, "0"};
    case json::Kind::boolean: return json::Splice{span, document.text(token) == "true" ? "false" : "true"};
    case json::Kind::null: return std::nullopt;
    default: return json::Splice{{span.begin + 1, span.end - 1}, ""};
  }
}

std::optional<json::Splice> inner_remove(const json::Document& document, json::TokenId token) {
  if (token == json::root) return std::nullopt;
  return json::Splice{json::removal(document, token, token), ""};
}

std::optional<json::Splice> inner_null(const json::Document& document, json::TokenId token) {
  return json::Splice{document.span(token), "null"};
}

std::optional<json::Splice> inner_minus_one(const json::Document& document, json::TokenId token) {
  if (document.kind(token) != json::Kind::number) return std::nullopt;
  return json::Splice{document.span(token), "-1"};
}

std::optional<json::Splice> inner_retype(const json::Document& document, json::TokenId token) {
  return json::Splice{document.span(token), document.kind(token) == json::Kind::string ? "99" : R"("a string")"};
}

constexpr std::array<InnerEdit, 5> inner_edits = {inner_empty, inner_remove, inner_null, inner_minus_one, inner_retype};

/// One of each shape, spread evenly if the variants do not reach to all. The root comes last.
std::vector<json::TokenId> inner_places(const json::Document& document) {
  const std::vector<json::TokenId> all = find_sites(document, Sites::value, first_of_each_shape(document, {}));
  std::vector<json::TokenId> places(std::min(all.size(), inner_json_variants / inner_edits.size()));
  for (std::size_t at = 0; at + 1 < places.size(); ++at) places[at] = all[(at + 1) * all.size() / places.size()];
  return places;
}

}  // namespace

bool inner_json(const Site& site, Mutation& out) {
  // This has the most variants, so other strings are turned away before they are unescaped.
  const std::string_view content = site.document->content(site.token);
  if (content.empty() || std::string_view("{[ \\").find(content.front()) == std::string_view::npos) return false;
  const std::optional<json::Document> inner = formats::inner_document(formats::string_at(site).value_or(""));
  if (!inner) return false;
  const std::vector<json::TokenId> places = inner_places(*inner);
  const std::size_t variant = site.choice_as_number();
  if (variant >= places.size() * inner_edits.size()) return false;
  const auto splice = inner_edits[variant / places.size()](*inner, places[variant % places.size()]);
  if (!splice) return false;
  const std::string after = std::string(inner->source()).replace(splice->span.begin, splice->span.size(), splice->text);
  return formats::offer_string(site, inner->source(), after, out);
}

}  // namespace jostle::mutate::make

#pragma once

#include <optional>
#include <string>

#include "json/document.hpp"
#include "mutate/mutation.hpp"
#include "mutate/site.hpp"

// What the mutagens of the set `formats` share.
namespace jostle::mutate::formats {

/// The unescaped string at the site. Nothing if it is empty, or too long to read again for each variant.
std::optional<std::string> string_at(const Site& site);

/// Makes the new text the mutation's value. False if it is the old one, or not harmless.
bool offer_string(const Site& site, std::string_view before, std::string_view after, Mutation& out);

/// The object or array that the text spells, if it does.
std::optional<json::Document> inner_document(std::string_view text);

}  // namespace jostle::mutate::formats

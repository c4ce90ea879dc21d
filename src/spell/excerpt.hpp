#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "json/addition.hpp"

namespace jostle::spell {

/// A large fixture with the start of each long array, and the later elements that have a new kind of member.
/// Enrichment adds to a sample of the places anyway, so the rest would only cost time and memory.
struct Excerpt {
  json::Document document;
  std::vector<json::Addition> omissions;
};

/// Nothing if the fixture is small, or most of it would stay. Linear.
std::optional<Excerpt> excerpt_of(const json::Document& fixture);

/// Different strings of a few bytes or more, from the start of the array that has lost most.
std::vector<std::string_view> strings_of_shortened_array(const Excerpt& excerpt, const json::Document& fixture);

/// Turns additions to the excerpt into those that make the same text of the fixture.
void add_omissions(std::vector<json::Addition>& additions, const Excerpt& excerpt, const json::Document& fixture);

}  // namespace jostle::spell

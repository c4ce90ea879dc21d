#pragma once

#include <span>
#include <vector>

#include "json/pattern.hpp"
#include "mutate/mutation.hpp"

namespace jostle::mutate {

/// For each token, whether it may be mutated. Empty means that all may.
using Places = std::vector<bool>;

/// A pattern covers the values that it matches and everything in them. With no `at`, all is covered but the `except`.
Places places_of(const json::Document& document, std::span<const json::Pattern> at,
                 std::span<const json::Pattern> except);

/// Of the values that `among` allows, those that are the first of their kind at their shape: in an array of records,
/// mostly those of the first record.
Places first_of_each_shape(const json::Document& document, const Places& among);

/// The values of that sort among the places, in source order.
std::vector<json::TokenId> find_sites(const json::Document& document, Sites sites, const Places& places);

}  // namespace jostle::mutate

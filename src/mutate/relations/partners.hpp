#pragma once

#include <map>
#include <string>
#include <string_view>

#include "mutate/relations/outline.hpp"

namespace jostle::mutate {

/// The values that a program is likely to compare a value with. The root stands for none.
struct Partners {
  json::TokenId counterpart = json::root;  ///< The `max` of a `min`, or the other of two numbers in an array.
  json::TokenId previous = json::root;     ///< The nearest strings of its pattern.
  json::TokenId next = json::root;
};

std::map<json::TokenId, Partners> partners_of(const json::Document& document, const Outline& outline);

/// A string's separators, with `9` for each word that has a digit and `a` for the others: `9-9-9` for a date.
std::string character_pattern(std::string_view content);

/// Whether a pattern could be that of a path or a file's name. A program may write to what it is given in place of
/// another, so such strings are not moved.
bool may_name_file(std::string_view pattern);

}  // namespace jostle::mutate

#include "compare/echo/alteration.hpp"

#include <algorithm>
#include <array>

#include "compare/echo/numbers.hpp"
#include "compare/echo/strings.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

constexpr auto alteration_details = std::to_array<std::string_view>({
    "",
    "a number is rounded, as by a conversion to floating point",
    "a number loses its fraction",
    "an integer wraps around or loses its sign",
    "a string is cut short",
    "a string is cut at a NUL",
    "characters beyond ASCII are garbled or lost",
    "backslashes in a string are interpreted",
    "a string is used as a format",
    "a value is dropped",
    "a quote or backslash in one string damages another",
    "a number does not come back as it was sent",
    "a string does not come back as it was sent",
    "a boolean does not come back as it was sent",
});
static_assert(alteration_details.size() == static_cast<std::size_t>(Alteration::boolean_not_kept) + 1);

/// What a string stands for. Any other text stays as it is.
std::string without_quoting(std::string_view scalar) {
  const auto document = json::try_parse(std::string(scalar), {.allow_ambiguous = true}).document;
  const bool is_string = document && document->kind(json::root) == json::Kind::string;
  return is_string ? json::unescape(document->content(json::root)) : std::string(scalar);
}

Alteration alteration_from(std::string_view source, std::string_view result) {
  if (is_number(source)) return possible_number_alteration(source, without_quoting(result));
  if (!source.starts_with('"') || (!result.starts_with('"') && result != "null")) return Alteration::none;
  return string_alteration({.sent = without_quoting(source), .got = without_quoting(result)});
}

}  // namespace

std::string_view detail_of(Alteration alteration) {
  return alteration_details.at(static_cast<std::size_t>(alteration));
}

Alteration alteration_with(std::string_view detail) {
  const auto* const found = std::ranges::find(alteration_details, detail);
  return static_cast<Alteration>(found == alteration_details.end() ? 0 : found - alteration_details.begin());
}

std::string_view alteration_between(std::string_view one, std::string_view other) {
  const Alteration forward = alteration_from(one, other);
  const Alteration backward = alteration_from(other, one);
  const bool has_both = forward != Alteration::none && backward != Alteration::none;
  return detail_of(has_both ? std::min(forward, backward) : std::max(forward, backward));
}

}  // namespace jostle::compare

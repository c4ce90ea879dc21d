#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/rarity.hpp"
#include "json/edit.hpp"

namespace jostle::spell {

/// Another text for the same number, or an empty one to leave it. The sign is not passed, and stays.
using NumberForm = std::function<std::string(std::string_view magnitude)>;

void respell_numbers(const json::Document& document, const NumberForm& form, const json::EditSink& out);

/// `digits` times ten to the `exponent`, with no exponent: `12.5`, `0.0125`, `12500`. Empty if that is not short.
std::string written_out(std::string_view digits, std::string_view exponent);

/// The shortest prefix of a number's text that is the same number with a point, if it only has trailing zeros to lose.
std::size_t size_without_zeros(std::string_view text);

/// Where a number's text has the zeros that end its fraction. Empty if it has none.
json::Span trailing_zeros_in(std::string_view text);

/// Of a number that has so many more trailing zeros than in the fixture.
Rarity rarity_of_zeros(std::size_t count);

}  // namespace jostle::spell

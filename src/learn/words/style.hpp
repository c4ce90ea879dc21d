#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jostle::learn::lexicon {

/// How the parts of a name are joined. A single `lower` part fits `snake`, `kebab` and `camel` alike.
enum class Style : std::uint8_t { lower, snake, kebab, camel, pascal, upper, other };

Style style_of(std::string_view name);

/// A name in `snake_case`, written in the style.
std::string restyled(std::string_view name, Style style);

}  // namespace jostle::learn::lexicon

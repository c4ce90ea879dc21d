#pragma once

#include <span>
#include <string_view>

#include "json/compare.hpp"
#include "schema/pattern.hpp"

// The rules of mutate/safety.hpp, for values that replace nothing. Texts are unescaped.
namespace jostle::schema::make {

/// Whether the text is harmless under this name, or names a file or a program that does not exist.
bool is_safe(std::string_view name, std::string_view text);

/// Whether all its strings and ports are.
bool is_safe(std::string_view name, json::Value value);

/// For patterns that allow nothing safe: one spells the text out as an enum would, or it is a long word by chance.
bool is_spelled_out_or_random(std::string_view text, std::span<const Pattern* const> patterns);

/// Whether all that is unsafe in the text is the patterns' doing: hosts that they spell out, a port, or a leading slash
/// where no file is expected.
bool is_forced_by_patterns(std::string_view name, std::string_view text, std::span<const Pattern* const> patterns);

}  // namespace jostle::schema::make

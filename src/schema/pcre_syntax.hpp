#pragma once

#include <string>
#include <string_view>

namespace jostle::schema {

/// An ECMA-262 pattern with those parts rewritten that PCRE2 reads otherwise even with its ECMAScript options.
std::string pcre_syntax(std::string_view pattern);

}  // namespace jostle::schema

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jostle {

/// Splits a command at blanks as a POSIX shell does, honouring quotes and backslashes. Nothing is expanded.
/// On Windows, where paths have backslashes, one escapes only a quote.
/// Throws Error for no words, an open quote, and what only a shell could do, such as `|` or `$NAME`.
std::vector<std::string> split_words(std::string_view line);

}  // namespace jostle

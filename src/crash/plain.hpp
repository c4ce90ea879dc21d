#pragma once

#include <string>
#include <string_view>

// Getting at the plain text of a report.
namespace jostle::crash {

/// Without terminal colours and carriage returns.
std::string without_colour(std::string_view text);

/// What an HTTP body says: the strings of a JSON document, each on its own line, or a page without its markup.
std::string body_text(const std::string& body);

}  // namespace jostle::crash

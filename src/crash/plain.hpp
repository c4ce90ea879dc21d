#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Getting at the plain text of a report.
namespace jostle::crash {

/// Every case's reply is read, so only this much of it is.
inline constexpr std::size_t longest_read_text = 32 << 10;

/// Whether it starts as an object, an array or a string does, and is small enough to parse for each case.
bool is_worth_parsing(std::string_view text);

/// At most about longest_read_text bytes, from the start and the end.
std::string shortened(std::string_view text);

/// Without terminal colours and carriage returns.
std::string without_colour(std::string_view text);

/// What an HTTP body says: the strings of a JSON document, each on its own line, or a page without its markup.
std::string body_text(const std::string& body);

/// The stream shortened(), without colours or markup, and with the lines that a console has wrapped made whole.
std::string readable_text(std::string_view stream);

/// The same, but of a JSON document the strings, as body_text() gives them.
std::string readable_body(std::string_view stream);

}  // namespace jostle::crash

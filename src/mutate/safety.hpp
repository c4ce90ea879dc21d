#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "json/document.hpp"
#include "mutate/formats/hosts.hpp"

// Nothing that is made up may point a program at a real host, file or command. docs/string-formats.md has the rules.
// Names and strings are unescaped. Only text is judged, so an answer is the same on every machine.
namespace jostle::mutate {

/// What a fixture holds already, and so may be moved to another place in it.
struct OwnValues {
  std::set<std::string, std::less<>> strings;
  std::set<std::string, std::less<>> commands;
  std::set<formats::Endpoint> endpoints;
};
OwnValues own_values(const json::Document& fixture);

/// The name that says what a value is, as it is spelled: its member's, or that of the array or the table of `scripts`
/// that holds it. Empty if there is none.
std::string_view place_name(const json::Document& document, std::span<const json::TokenId> parents,
                            json::TokenId value);

/// Whether the string at a place may change so. `before` is empty for a new member, or where there was no string.
/// An ordinary string is only scanned.
bool is_harmless(std::string_view name, std::string_view before, std::string_view after, const OwnValues& own = {});

/// Whether the place holds a host, a port, a path or a command, so that any word there might be a real one.
bool may_point_somewhere(std::string_view name, std::string_view value);

}  // namespace jostle::mutate

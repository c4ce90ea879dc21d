#include "schema/make/safety.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/formats/commands.hpp"
#include "mutate/formats/paths.hpp"
#include "mutate/formats/roles.hpp"
#include "mutate/formats/scan.hpp"
#include "mutate/safety.hpp"

namespace jostle::schema::make {
namespace {

namespace formats = mutate::formats;

constexpr std::size_t min_random_word = 8;

bool is_spelled_out(std::string_view text, std::span<const Pattern* const> patterns) {
  return std::ranges::any_of(
      patterns, [&](const Pattern* pattern) { return formats::has(replaced(pattern->source(), "\\", ""), text); });
}

bool names_nothing(std::string_view name, std::string_view text) {
  const bool is_absent = formats::has(text, formats::absent_name) || formats::has(text, "jostleabsent");
  if (!is_absent || formats::has(text, "..")) return false;
  return formats::role_of(name) != formats::Role::host &&
         formats::consists_of(text, formats::is_alphanumeric, "/\\:._-") && formats::endpoints_in(text, false).empty();
}

bool is_only_dots(std::string_view text) {
  return text.starts_with('.') && text.find_first_not_of("./\\") == std::string_view::npos;
}

/// For the paths that seem to stay in the current folder: that folder itself, a variable or a home that is expanded,
/// a wildcard, and an absolute one after a scheme, as in `unix:/run/a.sock`.
bool may_reach_real_files(formats::Role role, std::string_view text) {
  if (text.empty()) return false;
  const bool has_slash = formats::has(text, '/') || formats::has(text, '\\');
  if (formats::has(text, "/..") || is_only_dots(text)) return true;
  if (formats::has(text, formats::absent_name) || formats::has(text, "jostleabsent")) return false;
  if ((text.starts_with("file:/") || text.starts_with("unix:/")) && !formats::has(text, "://")) return true;
  if (formats::has("$%~", text.front()) && (has_slash || role == formats::Role::path)) return true;
  return formats::has(text, '*') && (role == formats::Role::path || text.starts_with("**/"));
}

/// In `git@host:path`, any name is a host.
bool names_git_host(std::string_view text) {
  return text.starts_with("git@") && !std::ranges::all_of(formats::endpoints_in(formats::before_first(text, ":"), true),
                                                          &formats::Endpoint::reserved);
}

}  // namespace

bool is_safe(std::string_view name, std::string_view text) {
  if (may_reach_real_files(formats::role_of(name), text) || names_git_host(text)) return false;
  return (mutate::is_harmless(name, "", text) && !formats::looks_like_command(text)) || names_nothing(name, text);
}

bool is_safe(std::string_view name, json::Value value) {
  const json::Parsed parsed = json::try_parse(std::string(value.document->text(value.id)));
  if (!parsed.document) return false;
  const json::Document& document = *parsed.document;
  const std::vector<json::TokenId> parents = document.parents();
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    const json::Kind kind = document.kind(id);
    if (kind == json::Kind::key && !is_safe("", json::unescape(document.content(id)))) return false;
    if (kind != json::Kind::string && kind != json::Kind::number) continue;
    const std::string_view inner = mutate::place_name(document, parents, id);
    for (const std::string_view place : {name, inner}) {
      if (kind == json::Kind::string && !is_safe(place, json::unescape(document.content(id)))) return false;
      const bool is_port = kind == json::Kind::number && formats::role_of(place) == formats::Role::port;
      if (is_port && !is_safe(place, document.text(id))) return false;
    }
  }
  return true;
}

bool is_spelled_out_or_random(std::string_view text, std::span<const Pattern* const> patterns) {
  if (!formats::endpoints_in(text, false).empty() || formats::starts_as_path(text)) return false;
  if (text.size() > 2 && is_spelled_out(text, patterns)) return true;
  // A resolver reads a number as an address.
  return text.size() >= min_random_word && formats::consists_of(text, formats::is_alphanumeric, "_-") &&
         formats::has_any(text, is_letter);
}

bool is_forced_by_patterns(std::string_view name, std::string_view text, std::span<const Pattern* const> patterns) {
  const formats::Role role = formats::role_of(name);
  if (patterns.empty() || role == formats::Role::command || formats::looks_like_command(text)) return false;
  const std::vector<formats::Endpoint> endpoints = formats::endpoints_in(text, false);
  if (endpoints.empty()) {
    return role == formats::Role::port ||
           (role != formats::Role::path && (text.starts_with('/') || may_reach_real_files(role, text)));
  }
  return std::ranges::all_of(endpoints, [&](const formats::Endpoint& endpoint) {
    // The name of a host, and not just some letters that the pattern happens to have.
    return endpoint.reserved || (formats::has(endpoint.host, '.') && is_spelled_out(endpoint.host, patterns));
  });
}

}  // namespace jostle::schema::make

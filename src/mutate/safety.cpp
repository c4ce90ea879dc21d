#include "mutate/safety.hpp"

#include <algorithm>

#include "json/string.hpp"
#include "mutate/formats/commands.hpp"
#include "mutate/formats/paths.hpp"
#include "mutate/formats/roles.hpp"
#include "mutate/formats/scan.hpp"
#include "mutate/formats/string_site.hpp"

namespace jostle::mutate {
namespace {

using formats::Endpoint;
using formats::Role;

/// False for most strings, and never for one that shows a host, a path or a document.
bool has_address_marks(std::string_view text) {
  const auto is_mark = [](char byte) {
    return byte == '.' || byte == '/' || byte == ':' || byte == '\\' || byte == '[';
  };
  return std::ranges::any_of(text, is_mark) || text == "~" || formats::is_known_domain(text);
}

bool holds_command(Role role, std::string_view text) {
  return role == Role::command || formats::looks_like_command(text);
}

bool holds_path(Role role, std::string_view text) {
  if (formats::starts_as_path(text)) return true;
  return role == Role::path ? !formats::has(text, "://") : formats::looks_like_path(text);
}

bool keeps_to_own_hosts(Role role, std::string_view before, std::string_view after, const OwnValues& own) {
  const std::vector<Endpoint> known = formats::endpoints_in(before, role == Role::host);
  // Where a bare host stood, any name will be taken for one. A piece of a URL or of a mailbox must show that it is.
  const bool was_bare = !known.empty() && !formats::has(before, "://") && !formats::has(before, '@');
  const bool expects_host = role == Role::host || (was_bare && !formats::has(before, ' '));
  return std::ranges::all_of(formats::endpoints_in(after, expects_host), [&](const Endpoint& endpoint) {
    return endpoint.reserved || std::ranges::find(known, endpoint) != known.end() || own.endpoints.contains(endpoint);
  });
}

bool keeps_to_own_folder(Role role, std::string_view before, std::string_view after) {
  if (!holds_path(role, before) && !formats::starts_as_path(after)) return true;
  return formats::is_junk(after) || formats::stays_in_folder(before, after);
}

bool is_other_port(std::string_view before, std::string_view after) {
  const std::int64_t port = formats::number_in(after).value_or(0);
  return port >= 1 && port <= 65535 && port != formats::number_in(before);
}

/// Judges each string of a document inside a string. Unless the shapes match, each counts as new.
bool has_harmless_strings(const json::Document& before, const json::Document& after) {
  const OwnValues own = own_values(before);
  const std::vector<json::TokenId> parents = after.parents();
  for (json::TokenId id = json::root; id < after.size(); ++id) {
    if (after.kind(id) != json::Kind::string) continue;
    const bool was_string = before.size() == after.size() && before.kind(id) == json::Kind::string;
    const std::string old_text = was_string ? json::unescape(before.content(id)) : "";
    if (!is_harmless(place_name(after, parents, id), old_text, json::unescape(after.content(id)), own)) return false;
  }
  return true;
}

}  // namespace

OwnValues own_values(const json::Document& fixture) {
  OwnValues own;
  const std::vector<json::TokenId> parents = fixture.parents();
  for (json::TokenId id = json::root; id < fixture.size(); ++id) {
    if (fixture.kind(id) != json::Kind::string) continue;
    const std::string text(trimmed(json::unescape(fixture.content(id))));
    const Role role = formats::role_of(place_name(fixture, parents, id));
    if (holds_command(role, text)) own.commands.insert(text);
    if (role == Role::host || has_address_marks(text)) {
      for (Endpoint& endpoint : formats::endpoints_in(text, role == Role::host))
        own.endpoints.insert(std::move(endpoint));
    }
    own.strings.insert(text);
  }
  return own;
}

std::string_view place_name(const json::Document& document, std::span<const json::TokenId> parents,
                            json::TokenId value) {
  while (value != json::root && !document.is_member(value)) value = parents[value];
  if (value == json::root) return "";
  const std::string_view table = document.is_member(parents[value]) ? document.content(parents[value] - 1) : "";
  const bool names_are_free = table == "scripts" || table == "commands" || table == "paths" || table == "hosts";
  return names_are_free ? table : document.content(value - 1);
}

bool is_harmless(std::string_view name, std::string_view before, std::string_view after, const OwnValues& own) {
  before = trimmed(before);
  after = trimmed(after);
  if (after == before) return true;
  const Role role = formats::role_of(name);
  // Any other string of the fixture, such as a step's id, might be the name of a program too.
  if (holds_command(role, before)) return formats::is_junk(after) || own.commands.contains(after);
  if (role == Role::none && !has_address_marks(before) && !has_address_marks(after)) return true;
  if (own.strings.contains(after)) return true;
  if (role == Role::port && is_other_port(before, after)) return false;
  if (const auto old_document = formats::inner_document(before)) {
    if (const auto document = formats::inner_document(after)) return has_harmless_strings(*old_document, *document);
  }
  return keeps_to_own_hosts(role, before, after, own) && keeps_to_own_folder(role, before, after);
}

bool may_point_somewhere(std::string_view name, std::string_view value) {
  if (formats::role_of(name) != Role::none || formats::looks_like_command(value)) return true;
  return has_address_marks(value) && (formats::looks_like_path(value) || !formats::endpoints_in(value, false).empty());
}

}  // namespace jostle::mutate

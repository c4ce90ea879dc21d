#include "mutate/formats/hosts.hpp"

#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

constexpr std::size_t max_label = 63;
constexpr std::size_t max_domain = 253;
constexpr std::int64_t lowest_likely_port = 80;
// Of the blocks that are reserved for documentation.
constexpr std::int64_t reserved_ipv4_prefix = 24;
constexpr std::int64_t reserved_ipv6_prefix = 32;

constexpr std::string_view common_top_domains =
    "com net org edu gov mil info biz io co ai app dev cloud tech xyz me tv eu us uk de fr nl ch se es ru jp cn br au"
    " ca local localhost localdomain internal lan corp svc example test invalid";

bool is_label_character(char byte) { return is_alphanumeric(byte) || !is_ascii(byte); }

/// Whether a resolver might answer for it. One label may be a machine nearby, and a number is an address.
bool may_resolve(std::string_view host) {
  if (has(host, ':')) return is_ipv6(before_first(host, "%"));
  if (!has(host, '.')) return host.size() <= max_label && consists_of(host, is_alphanumeric, "-_");
  return host.size() <= max_domain && consists_of(host, is_label_character, ".-_") && has_any(host, is_alphanumeric);
}

/// Whether the text itself shows that this is a host. A low port is as likely a version or the minutes of a time.
bool shows_host(const Authority& authority) {
  const std::string_view host = authority.host;
  if (is_ipv4(host) || is_ipv6(host) || is_known_domain(host)) return true;
  if (!authority.user.empty()) return has(host, '.') && consists_of(after_last(host, "."), is_letter);
  return is_letter(host.front()) && number_in(authority.port).value_or(0) >= lowest_likely_port;
}

/// Removes all up to the authority of a URL, and returns the scheme. Browsers need no slashes after the web's schemes.
std::string_view take_scheme(std::string_view& word) {
  std::size_t colon = word.find("://");
  if (colon == std::string_view::npos) {
    colon = word.find(':');
    if (colon == std::string_view::npos || default_port(word.substr(0, colon)).empty()) return {};
  }
  const std::string_view scheme = take(word, colon);
  word.remove_prefix(1);
  if (default_port(scheme).empty()) {
    word.remove_prefix(2);
  } else {
    take_while(word, [](char byte) { return has("/\\", byte); });
  }
  return scheme;
}

std::string service_of(std::string_view scheme, const Authority& authority) {
  if (!authority.port.empty()) return std::string(authority.port);
  if (!scheme.empty()) return lower_case(default_port(scheme).empty() ? scheme : default_port(scheme));
  // A tag after a plus sign leads to the same mailbox.
  return lower_case(before_first(authority.user, "+"));
}

std::optional<Endpoint> endpoint_of(std::string_view word, bool expects_host) {
  const std::string_view scheme = take_scheme(word);
  const bool has_slashes = !take_shape(word, "//").empty() || !take_shape(word, "\\\\").empty();
  Authority authority = split_authority(take(word, word.find_first_of("/\\?#")));
  if (authority.host.ends_with('.')) authority.host.remove_suffix(1);
  if (!may_resolve(authority.host)) return std::nullopt;
  if (!expects_host && !has_slashes && scheme.empty() && !shows_host(authority)) return std::nullopt;
  Endpoint endpoint{lower_case(authority.host), service_of(scheme, authority), is_reserved(authority.host)};
  const bool is_address = scheme.empty() && (is_ipv4(authority.host) || is_ipv6(authority.host));
  if (const auto prefix = number_in(word.substr(word.empty() ? 0 : 1)); prefix && is_address) {
    endpoint.service += word;
    endpoint.reserved =
        endpoint.reserved && *prefix >= (is_ipv4(authority.host) ? reserved_ipv4_prefix : reserved_ipv6_prefix);
  }
  return endpoint;
}

}  // namespace

bool is_ipv4(std::string_view text) {
  for (int part = 0; part < 4; ++part) {
    if (part > 0 && take_shape(text, ".").empty()) return false;
    if (number_in(take_while(text, is_digit)).value_or(256) > 255) return false;
  }
  return text.empty();
}

bool is_ipv6(std::string_view text) {
  return consists_of(text, is_hex, ":.") && (has(text, "::") || std::ranges::count(text, ':') == 7);
}

bool is_known_domain(std::string_view text) {
  if (!has(text, '.')) return text.size() == 9 && lower_case(text) == "localhost";
  return is_alphanumeric(text.front()) && consists_of(text, is_alphanumeric, ".-") &&
         is_listed(after_last(text, "."), common_top_domains);
}

bool is_reserved(std::string_view host) {
  const std::string name = lower_case(host.starts_with("::ffff:") ? host.substr(7) : host);
  if (has(name, ':')) return name.starts_with("2001:db8:") || name.starts_with("2001:0db8:");
  const std::string_view top = after_last(name, ".");
  if (top.size() == name.size()) return name == "invalid";
  const std::string_view rest = std::string_view(name).substr(0, name.size() - top.size() - 1);
  if (consists_of(top, is_digit)) return is_listed(rest, "192.0.2 198.51.100 203.0.113");
  return is_listed(top, "example test invalid") ||
         (after_last(rest, ".") == "example" && is_listed(top, "com net org"));
}

bool is_scheme_character(char byte) { return is_alphanumeric(byte) || has("+-.", byte); }

std::string_view default_port(std::string_view scheme) {
  if (is_listed(scheme, "https wss")) return "443";
  return is_listed(scheme, "http ws") ? "80" : "";
}

Authority split_authority(std::string_view text) {
  std::string_view rest = after_last(text, "@");
  const std::string_view user = text.substr(0, rest.size() == text.size() ? 0 : text.size() - rest.size() - 1);
  if (is_ipv6(before_first(rest, "%"))) return {user, rest, ""};
  const bool bracketed = !take_shape(rest, "[").empty();
  const std::string_view host = take(rest, rest.find(bracketed ? ']' : ':'));
  take_shape(rest, "]");
  take_shape(rest, ":");
  return {user, host, rest};
}

std::vector<Endpoint> endpoints_in(std::string_view text, bool expects_host) {
  // Words with spaces between them are prose, and those with commas a list.
  expects_host = expects_host && consists_of(trimmed(text), is_label_character, ".-_:/@[],;?#&=%+~");
  std::vector<Endpoint> found;
  for (bool is_value = false; !text.empty();) {
    const std::string_view word = take(text, text.find_first_of(" \t\r\n,;=\"<>()"));
    if (auto endpoint = endpoint_of(word, expects_host && !is_value)) found.push_back(std::move(*endpoint));
    is_value = take(text, 1) == "=";
  }
  return found;
}

}  // namespace jostle::mutate::formats

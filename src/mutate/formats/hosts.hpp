#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finding the hosts that a text names. Nothing is looked up.
namespace jostle::mutate::formats {

bool is_ipv4(std::string_view text);
bool is_ipv6(std::string_view text);

/// `localhost`, or a name under a common top-level domain. Other names with dots are as often files or members.
bool is_known_domain(std::string_view text);

/// Whether it is set aside for documentation (RFC 2606, 5737, 3849). Loopback is not, since something may listen there.
bool is_reserved(std::string_view host);

bool is_scheme_character(char byte);

/// Empty for a scheme that is not the web's.
std::string_view default_port(std::string_view scheme);

/// `user@host:port`, with no brackets around the host.
struct Authority {
  std::string_view user;
  std::string_view host;
  std::string_view port;
};
Authority split_authority(std::string_view text);

/// Something that a program could contact.
struct Endpoint {
  std::string host;     ///< In lower case.
  std::string service;  ///< A port, or else a scheme, a mailbox or a network's prefix length.
  bool reserved = false;

  auto operator<=>(const Endpoint&) const = default;
};

/// Those of every URL, address and known domain in the text. Where a host is expected, any name is one.
std::vector<Endpoint> endpoints_in(std::string_view text, bool expects_host);

}  // namespace jostle::mutate::formats

// What names a host or a file.
#include "mutate/formats/hosts.hpp"
#include "mutate/formats/paths.hpp"
#include "mutate/formats/readers.hpp"
#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

/// A domain under which any port, mailbox or name may be made up. The text's own is likelier to pass a check.
std::string spare_domain(std::string_view host) {
  return std::string(is_reserved(host) && !is_ipv4(host) && !is_ipv6(host) ? host : "example.com");
}

/// Whether an address is followed by nothing, or by the length of a network's prefix.
bool is_prefix_length(std::string_view rest) { return rest.empty() || consists_of(rest.substr(1), is_digit); }

}  // namespace

std::optional<Parts> read_uri(std::string_view text) {
  std::string_view rest = text;
  const std::string_view scheme = take_while(rest, is_scheme_character);
  if (scheme.empty() || take_shape(rest, "://").empty() || has(rest, ' ')) return std::nullopt;
  const std::string_view authority = take(rest, rest.find_first_of("/?#"));
  if (authority.empty()) return std::nullopt;
  const Authority server = split_authority(authority);
  const std::string path(before_first(rest, "?#"));
  const std::string stem = path.substr(0, path.find_last_not_of('/') + 1);
  Parts parts = {{"scheme", std::string(scheme)},
                 {"recased_scheme", in_other_case(scheme)},
                 {"authority", std::string(authority)},
                 {"origin", std::string(text.substr(0, text.size() - rest.size()))},
                 {"spare", spare_domain(server.host)},
                 {"other_port", server.port.empty() ? ":8443" : ""},
                 {"rest", std::string(rest)},
                 {"path", path},
                 {"stem", stem},
                 {"page", stem.empty() ? "/a" : stem},
                 {"other_path", path == stem ? path + '/' : stem}};
  const std::string_view port = default_port(scheme);
  if (server.port.empty() && !port.empty()) parts.push_back({"default_port", std::string(port)});
  return parts;
}

std::optional<Parts> read_email(std::string_view text) {
  const std::size_t at = text.find('@');
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view local = text.substr(0, at);
  const std::string_view domain = text.substr(at + 1);
  if (!consists_of(local, is_alphanumeric, "._+-'%") || !consists_of(domain, is_alphanumeric, ".-") ||
      !has(domain, '.') || !consists_of(after_last(domain, "."), is_letter))
    return std::nullopt;
  return Parts{{"local", std::string(local)},
               {"domain", std::string(domain)},
               {"spare", spare_domain(domain)},
               {"longest", std::string(64, 'a')}};
}

std::optional<Parts> read_ipv4(std::string_view text) {
  if (!is_ipv4(take(text, text.find('/'))) || !is_prefix_length(text)) return std::nullopt;
  if (text.empty()) return Parts{{"prefix", ""}, {"other_prefix", "/32"}};
  // A shorter prefix would reach beyond the reserved block.
  return Parts{{"prefix", "/24"}, {"other_prefix", ""}, {"single", "/32"}, {"pair", "/31"}};
}

std::optional<Parts> read_ipv6(std::string_view text) {
  if (!is_ipv6(take(text, text.find('/'))) || !is_prefix_length(text)) return std::nullopt;
  return Parts{{"prefix", text.empty() ? "" : "/128"}};
}

std::optional<Parts> read_hostname(std::string_view text) {
  if (!is_known_domain(text)) return std::nullopt;
  return Parts{{"spare", spare_domain(text)}, {"longest", std::string(63, 'a')}};
}

std::optional<Parts> read_path(std::string_view text) {
  if (!looks_like_path(text)) return std::nullopt;
  const std::string slash = has(text, '/') || !has(text, '\\') ? "/" : "\\";
  const std::string_view name = after_last(text, "/\\");
  if (name.size() == text.size()) return std::nullopt;
  const std::string_view extension = extension_of(name);
  Parts parts = {{"folder", std::string(text.substr(0, text.size() - name.size()))},
                 {"name", std::string(name)},
                 {"extension", std::string(extension)},
                 {"recased_extension", in_other_case(extension)},
                 {"slash", slash},
                 {"other_slashes", replaced(std::string(text), slash, slash == "/" ? "\\" : "/")},
                 {"absent", std::string(absent_name)},
                 {"too_long", std::string(256, 'a')}};
  if (root_of(text).empty()) parts.push_back({"here", '.' + slash});
  return parts;
}

}  // namespace jostle::mutate::formats

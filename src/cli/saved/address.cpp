#include "cli/saved/address.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace jostle::cli {
namespace {

struct UrlParts {
  std::string server;  ///< The scheme, host and port.
  std::string path;
  std::string query;  ///< With its `?`.
};

/// By hand, since a URL that holds `${NAME}` is none to a parser.
UrlParts split_url(const std::string& url) {
  const std::size_t query = std::min(url.find_first_of("?#"), url.size());
  const std::size_t scheme = url.find("://");
  const std::size_t path = std::min(url.find('/', scheme < query ? scheme + 3 : 0), query);
  return {url.substr(0, path), url.substr(path, query - path), url.substr(query)};
}

/// Not where the host or the port goes on, as :8080 does after :80.
void replace_server(std::string& word, const std::string& from, const std::string& to) {
  for (std::size_t at = word.find(from); at < word.size(); at = word.find(from, at)) {
    const char next = word[at + from.size()];
    const bool goes_on = is_word_letter(next) || next == '.' || next == '-' || next == ':';
    if (!goes_on) word.replace(at, from.size(), to);
    at += goes_on ? from.size() : to.size();
  }
}

}  // namespace

void replace_address(target::Spec& spec, const std::string& url) {
  const UrlParts saved = split_url(spec.url);
  const UrlParts given = split_url(url);
  spec.url = given.path.empty() ? given.server + saved.path + (given.query.empty() ? saved.query : given.query) : url;
  spec.start.clear();
  spec.log.clear();
  if (saved.server.empty()) return;
  // Otherwise one server would be tested, and another reset.
  for (std::string& word : spec.reset) replace_server(word, saved.server, given.server);
}

}  // namespace jostle::cli

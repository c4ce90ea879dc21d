#include "target/http/endpoint.hpp"

#include <memory>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "target/http/curl.hpp"

namespace jostle::target {
namespace {

/// Parsed by libcurl, so that we judge the same host that it contacts.
class Url {
 public:
  explicit Url(const std::string& text) : handle_(curl().url(), curl().url_cleanup) {
    curl().url_set(handle_.get(), CURLUPART_URL, text.c_str(), 0);
  }

  /// Empty if there is none, or the URL is not valid.
  std::string part(CURLUPart which) const {
    char* text = nullptr;
    if (curl().url_get(handle_.get(), which, &text, 0) != CURLUE_OK) return "";
    const std::unique_ptr<char, void (*)(void*)> owner(text, curl().free);
    return lower_case(text);
  }

 private:
  std::unique_ptr<CURLU, void (*)(CURLU*)> handle_;
};

bool names_loopback(const std::string& host) {
  return host == "localhost" || host == "[::1]" || (host.starts_with("127.") && consists_of(host, "0123456789."));
}

}  // namespace

Endpoint::Endpoint(const Spec& spec, const os::Stop* stop_signal)
    : url(expanded_url(spec.url)),
      shown(spec.url),
      method(method_of(spec)),
      headers(spec.headers, spec.url),
      max_bytes(spec.max_bytes),
      stop(stop_signal),
      rate(spec.rate),
      script(spec.script) {
  const Url parsed(url);
  const std::string scheme = parsed.part(CURLUPART_SCHEME);
  const std::string host = parsed.part(CURLUPART_HOST);
  if ((scheme != "http" && scheme != "https") || host.empty()) {
    fail("--url: expected an http or https address, such as http://localhost:8080/orders");
  }
  if (!parsed.part(CURLUPART_USER).empty() || !parsed.part(CURLUPART_PASSWORD).empty()) {
    fail("--url is saved with findings, so it cannot hold a password; use --header 'Authorization: Basic ${{LOGIN}}'");
  }
  if (!is_http_token(method) || method == "HEAD" || method == "CONNECT") {
    fail("--method: expected one that carries a body, such as POST, PUT or PATCH, not '{}'", visible(method));
  }
  is_loopback = names_loopback(host);
  if (spec.ready.empty()) return;
  if (!spec.ready.starts_with('/'))
    fail("--ready: expected a path on the server, such as /health, not '{}'", visible(spec.ready));
  ready_url = url.substr(0, url.find_first_of("/?#", url.find_first_not_of('/', scheme.size() + 1))) + spec.ready;
}

}  // namespace jostle::target

#include "target/http/curl.hpp"

#include "base/format.hpp"
#include "os/libcurl.hpp"

namespace jostle::target {
namespace {

Curl load() {
  void* const library = os::open_libcurl();
  const auto bind = [library]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(os::find_function(library, name));
    if (function == nullptr) fail("--url needs libcurl 7.66 or later, and this one has no {}", name);
  };
  Curl api{};
  bind(api.global_init, "curl_global_init");
  bind(api.free, "curl_free");
  bind(api.easy_init, "curl_easy_init");
  bind(api.easy_cleanup, "curl_easy_cleanup");
  bind(api.easy_setopt, "curl_easy_setopt");
  bind(api.easy_getinfo, "curl_easy_getinfo");
  bind(api.easy_strerror, "curl_easy_strerror");
  bind(api.multi_init, "curl_multi_init");
  bind(api.multi_cleanup, "curl_multi_cleanup");
  bind(api.multi_add_handle, "curl_multi_add_handle");
  bind(api.multi_remove_handle, "curl_multi_remove_handle");
  bind(api.multi_perform, "curl_multi_perform");
  bind(api.multi_poll, "curl_multi_poll");
  bind(api.multi_info_read, "curl_multi_info_read");
  bind(api.slist_append, "curl_slist_append");
  bind(api.slist_free_all, "curl_slist_free_all");
  bind(api.url, "curl_url");
  bind(api.url_cleanup, "curl_url_cleanup");
  bind(api.url_set, "curl_url_set");
  bind(api.url_get, "curl_url_get");
  if (const CURLcode code = api.global_init(CURL_GLOBAL_DEFAULT); code != CURLE_OK) {
    fail("cannot set up libcurl: {}", api.easy_strerror(code));
  }
  return api;
}

}  // namespace

const Curl& curl() {
  static const Curl api = load();
  return api;
}

}  // namespace jostle::target

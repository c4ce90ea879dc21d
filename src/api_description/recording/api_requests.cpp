#include "api_description/recording/api_requests.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>
#include <utility>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"

namespace jostle::api_description {
namespace {

constexpr std::size_t max_recorded_path_bytes = 8192;
constexpr std::string_view endings_of_assets =
    "avif css eot gif htm html ico jpeg jpg js map mjs mp3 mp4 otf png svg ttf wasm webm webmanifest webp woff woff2";

/// Scripts also send JSON as plain text or as a form, but a lone number there is none.
std::optional<json::Document> json_in(std::string text, std::string_view media_type) {
  drop_byte_order_mark(text);
  json::Parsed parsed = json::try_parse(std::move(text));
  if (parsed.document && !is_json_type(media_type) && !(*parsed.document)[json::root].is_container())
    return std::nullopt;
  return std::move(parsed.document);
}

ApiRequest parsed_request(RecordedRequest recorded) {
  ApiRequest request{.url = split_url(recorded.url), .media_type = header_value(recorded.headers, "content-type")};
  const bool has_header = !request.media_type.empty();
  if (!has_header) request.media_type = recorded.media_type;
  if (recorded.body) request.body = json_in(*recorded.body, request.media_type);
  if (request.media_type.empty() || !is_one_line(request.media_type) ||
      (request.body && !has_header && !is_json_type(request.media_type)))
    request.media_type = request.body ? "application/json" : "application/octet-stream";
  request.reply = json_in(std::exchange(recorded.reply, {}), recorded.reply_type);
  request.recorded = std::move(recorded);
  return request;
}

bool is_for_an_api(const ApiRequest& request) {
  const RecordedRequest& recorded = request.recorded;
  const std::string& path = request.url.path;
  if (among(recorded.method, "OPTIONS HEAD CONNECT TRACE") || has_dot_segment(path)) return false;
  if (recorded.method != "GET") return true;
  if (among(lower_case(path.substr(path.rfind('.') + 1)), endings_of_assets)) return false;
  if (request.reply || is_json_type(recorded.reply_type)) return true;
  // A command has no reply, and one from the cache may have no type.
  const bool is_unknown =
      recorded.status == 0 || (recorded.status == 304 && essence_of(recorded.reply_type) != "text/html");
  const std::string purpose = header_value(recorded.headers, "sec-fetch-dest");
  return is_unknown && (purpose.empty() || purpose == "empty") &&
         !header_value(recorded.headers, "accept").starts_with("text/html");
}

/// Analytics may be sent more JSON than the service is, but a browser says that they are another site.
std::string host_of_the_api(const std::vector<ApiRequest>& requests, const std::string& wanted) {
  struct Traffic {
    std::size_t own_bodies = 0;
    std::size_t bodies = 0;
    std::size_t requests = 0;
  };
  std::map<std::string, Traffic> hosts;
  for (const ApiRequest& request : requests) {
    Traffic& traffic = hosts[request.url.host];
    ++traffic.requests;
    if (!request.body) continue;
    if (request.url.host == wanted) return wanted;
    ++traffic.bodies;
    if (header_value(request.recorded.headers, "sec-fetch-site") != "cross-site") ++traffic.own_bodies;
  }
  const auto most = std::ranges::max_element(hosts, {}, [](const auto& each) {
    return std::tuple(each.second.own_bodies, each.second.bodies, each.second.requests);
  });
  return most == hosts.end() ? "" : most->first;
}

}  // namespace

std::string header_value(const std::vector<Field>& headers, std::string_view name) {
  const auto found =
      std::ranges::find_if(headers, [&](const Field& header) { return lower_case(header.name) == name; });
  return found == headers.end() ? "" : found->value;
}

std::vector<ApiRequest> api_requests(std::vector<RecordedRequest> requests, const std::string& url,
                                     std::vector<std::string>& notes) {
  std::vector<ApiRequest> kept;
  std::size_t too_long = 0;
  for (RecordedRequest& recorded : requests) {
    ApiRequest request = parsed_request(std::move(recorded));
    if (!among(request.url.scheme, "http https")) continue;
    if (request.url.path.size() > max_recorded_path_bytes) {
      ++too_long;
    } else if (is_for_an_api(request)) {
      kept.push_back(std::move(request));
    }
  }
  if (too_long > 0) notes.push_back(formatted("a path of more than 8 KiB leaves out {}", counted(too_long, "request")));
  const std::string host = host_of_the_api(kept, split_url(url).host);
  if (const std::size_t others = std::erase_if(kept, [&](const ApiRequest& each) { return each.url.host != host; }))
    notes.push_back(formatted("only what was sent to {} is used, which leaves out {}", visible(excerpt(host, 0, 200)),
                              counted(others, "request")));
  const auto lacks_body = [](const ApiRequest& each) {
    return each.recorded.body && !each.body && is_json_type(each.media_type);
  };
  if (const auto count = static_cast<std::size_t>(std::ranges::count_if(kept, lacks_body)))
    notes.push_back(formatted("the JSON body of {} is missing or malformed", counted(count, "request")));
  return kept;
}

}  // namespace jostle::api_description

#include "target/http/client.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <vector>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/words.hpp"
#include "os/libcurl.hpp"

namespace jostle::target {
namespace {

/// Traffic ends a wait at once. This is only how long a request to stop may go unseen.
constexpr std::chrono::milliseconds stop_interval(50);

/// One round of waiting takes longer only if we were not running, as after Ctrl-Z or on a machine that was paused. The
/// server is not to blame for that time.
constexpr Seconds longest_round(0.25);

/// How long after the end of a connection its reset may arrive.
constexpr Seconds time_to_reset(0.1);
constexpr Seconds time_to_show_readiness(2);

bool names_compression(std::string_view codings) {
  return std::ranges::any_of(split(codings, ","), [](const std::string& coding) {
    return among(trimmed(coding), "gzip x-gzip deflate br zstd compress");
  });
}

void check_stop(const os::Stop* stop) {
  if (stop != nullptr && stop->requested()) throw os::Stopped();
}

}  // namespace

template <typename Value>
void HttpClient::set(CURLoption option, Value value) {
  const CURLcode code = curl().easy_setopt(easy_.get(), option, value);
  if (code != CURLE_OK) fail("cannot set up libcurl: {}", curl().easy_strerror(code));
}

template <typename Value>
Value HttpClient::get(CURLINFO info) const {
  Value value{};
  curl().easy_getinfo(easy_.get(), info, &value);
  return value;
}

HttpClient::HttpClient(const Endpoint& endpoint)
    : endpoint_(&endpoint),
      headers_(nullptr, curl().slist_free_all),
      multi_(curl().multi_init(), curl().multi_cleanup),
      easy_(curl().easy_init(), curl().easy_cleanup) {
  if (!multi_ || !easy_) fail("cannot set up libcurl");
  set_headers(endpoint.headers.lines());
  set(CURLOPT_URL, endpoint.url.c_str());
  set(CURLOPT_CUSTOMREQUEST, endpoint.method.c_str());
  set(CURLOPT_USERAGENT, "jostle/" JOSTLE_VERSION);
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_SOCKOPTFUNCTION, &prepare_socket);
  set(CURLOPT_SOCKOPTDATA, this);
  set(CURLOPT_CLOSESOCKETFUNCTION, &close_socket);
  set(CURLOPT_CLOSESOCKETDATA, this);
  set(CURLOPT_HEADERFUNCTION, &read_header);
  set(CURLOPT_HEADERDATA, this);
  set(CURLOPT_ACCEPT_ENCODING, "");
  // A request could cross the server's closing of an idle connection, and seem to have been dropped.
  set(CURLOPT_MAXAGE_CONN, 1L);
  set(CURLOPT_ERRORBUFFER, problem_.data());
  set(CURLOPT_WRITEFUNCTION, &collect);
  set(CURLOPT_WRITEDATA, this);
  if (const char* const authorities = std::getenv("SSL_CERT_FILE")) set(CURLOPT_CAINFO, authorities);
}

HttpClient::~HttpClient() {
  awaits_answer_ = false;
  curl().multi_remove_handle(multi_.get(), easy_.get());
}

void HttpClient::set_headers(std::span<const std::string> lines) {
  headers_.reset();
  for (const std::string& line : lines) headers_.reset(curl().slist_append(headers_.release(), line.c_str()));
  set(CURLOPT_HTTPHEADER, headers_.get());
}

void HttpClient::aim_at(const Address& address) {
  const auto is_type = [](const std::string& line) { return lower_case(line).starts_with("content-type:"); };
  std::vector<std::string> lines = endpoint_->headers.lines();
  if (!address.has_body || std::ranges::any_of(address.headers, is_type)) std::erase_if(lines, is_type);
  lines.insert(lines.end(), address.headers.begin(), address.headers.end());
  // Some servers want a length with any method that can have a body, and libcurl would then call it a form.
  has_body_ = address.has_body || (address.method != "GET" && address.method != "DELETE");
  if (!address.has_body) lines.emplace_back("Content-Type:");
  set_headers(lines);
  set(CURLOPT_URL, address.url.c_str());
  set(CURLOPT_CUSTOMREQUEST, address.method.c_str());
}

HttpResult HttpClient::send(std::string_view body, Seconds timeout, Body reading,
                            const std::function<void()>& when_slow) {
  body_.clear();
  location_.clear();
  etag_.clear();
  coding_.clear();
  flooded_ = has_retry_after_ = was_reset_ = false;
  set(CURLOPT_HTTP_CONTENT_DECODING, reading == Body::unpacked ? 1L : 0L);
  set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
  // With a null pointer, libcurl would read the body from our standard input.
  set(CURLOPT_POSTFIELDS, body.empty() ? "" : std::to_address(body.begin()));
  if (!has_body_) set(CURLOPT_HTTPGET, 1L);
  awaits_answer_ = true;
  const CURLcode code = perform(timeout, when_slow);
  awaits_answer_ = false;
  const bool sent = get<long>(CURLINFO_REQUEST_SIZE) > 0;
  HttpResult result{.reply = {.output = std::move(body_)},
                    .sent = sent,
                    .refused = !sent && code == CURLE_COULDNT_CONNECT,
                    .is_new_connection = get<long>(CURLINFO_NUM_CONNECTS) > 0,
                    .was_reset = was_reset_,
                    .has_unknown_coding = !coding_.empty() && !names_compression(coding_),
                    .location = location_,
                    .etag = etag_};
  if (has_retry_after_) result.retry_after = Seconds(static_cast<double>(get<curl_off_t>(CURLINFO_RETRY_AFTER)));
  Reply& reply = result.reply;
  const auto status = static_cast<int>(get<long>(CURLINFO_RESPONSE_CODE));
  const std::string problem = code == CURLE_OK      ? ""
                              : problem_[0] != '\0' ? problem_.data()
                                                    : curl().easy_strerror(code);
  // A server may refuse a large body by answering and closing before it has read it all.
  const bool is_early_refusal = status >= 400 && (code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR);
  if (code == CURLE_OK || code == CURLE_BAD_CONTENT_ENCODING || is_early_refusal) {
    reply.ending = Ending::answered;
    reply.code = status;
    if (reply.is_redirect() && !location_.empty()) reply.errors = formatted("Location: {}\n", location_);
    if (code == CURLE_BAD_CONTENT_ENCODING) {
      reply.is_undecodable = true;
      reply.output.clear();
      reply.errors += formatted("jostle: the body cannot be unpacked as {}: {}\n", coding_, problem);
    }
  } else if (flooded_) {
    reply.ending = Ending::flooded;
  } else {
    reply.ending = code == CURLE_OPERATION_TIMEDOUT ? Ending::timed_out : Ending::dropped;
    if (!sent) reply.errors = problem;
  }
  return result;
}

/// When a kept connection dies without an answer, libcurl sends the request again on a new one, and no option forbids
/// that. The server may have crashed on it or acted on it (RFC 9110, 9.2.2), so the new connection is refused.
int HttpClient::prepare_socket(void* client, curl_socket_t socket, curlsocktype /*purpose*/) {
  const bool is_second_try = static_cast<HttpClient*>(client)->get<long>(CURLINFO_REQUEST_SIZE) > 0;
  return !is_second_try && os::keep_from_children(static_cast<std::intptr_t>(socket)) ? CURL_SOCKOPT_OK
                                                                                      : CURL_SOCKOPT_ERROR;
}

/// A server's system resets a connection that is closed with bytes unread, or gets bytes after that (RFC 9112, 9.6).
/// One that drops a request which it has read just ends the connection.
int HttpClient::close_socket(void* client, curl_socket_t socket) {
  auto& self = *static_cast<HttpClient*>(client);
  if (self.awaits_answer_ && self.get<long>(CURLINFO_REQUEST_SIZE) > 0) {
    self.awaits_answer_ = false;
    self.was_reset_ = self.get<long>(CURLINFO_NUM_CONNECTS) == 0 &&
                      os::await_reset(static_cast<std::intptr_t>(socket), time_to_reset);
  }
  return os::close_socket(static_cast<std::intptr_t>(socket));
}

std::size_t HttpClient::read_header(const char* bytes, std::size_t size, std::size_t count, void* client) {
  auto& self = *static_cast<HttpClient*>(client);
  const std::string_view line(bytes, size * count);
  const std::string name = lower_case(line.substr(0, line.find(':') + 1));
  self.awaits_answer_ = false;
  if (name == "content-encoding:") self.coding_ = lower_case(trimmed(line.substr(name.size())));
  if (name == "retry-after:") self.has_retry_after_ = true;
  if (name == "location:") self.location_ = trimmed(line.substr(name.size()));
  if (name == "etag:") self.etag_ = trimmed(line.substr(name.size()));
  return line.size();
}

bool HttpClient::is_listening(const Endpoint& endpoint) {
  HttpClient client(endpoint);
  client.set(CURLOPT_CONNECT_ONLY, 1L);
  // Any other failure, as of TLS, shows that something is there.
  const CURLcode code = client.perform(time_to_show_readiness);
  return code != CURLE_COULDNT_CONNECT && code != CURLE_COULDNT_RESOLVE_HOST;
}

std::string HttpClient::why_not_ready(const Endpoint& endpoint) {
  if (!is_listening(endpoint)) return "does not listen";
  if (endpoint.ready_url.empty()) return "";
  HttpClient client(endpoint);
  client.set(CURLOPT_URL, endpoint.ready_url.c_str());
  client.set(CURLOPT_CUSTOMREQUEST, "GET");
  if (client.perform(time_to_show_readiness) != CURLE_OK) return "does not answer the request of --ready";
  const long status = client.get<long>(CURLINFO_RESPONSE_CODE);
  return status < 400 ? "" : formatted("answers the request of --ready with HTTP {}", status);
}

CURLcode HttpClient::perform(Seconds timeout, const std::function<void()>& when_slow) {
  check_stop(endpoint_->stop);
  Seconds waited(0);
  int running = 0;
  CURLMcode progress = curl().multi_add_handle(multi_.get(), easy_.get());
  while (progress == CURLM_OK) {
    const os::Clock::time_point start = os::Clock::now();
    progress = curl().multi_perform(multi_.get(), &running);
    if (progress != CURLM_OK || running == 0 || waited >= timeout) break;
    const int wait = os::milliseconds_until(os::deadline_after(std::min<Seconds>(stop_interval, timeout - waited)));
    progress = curl().multi_poll(multi_.get(), nullptr, 0, wait, nullptr);
    check_stop(endpoint_->stop);
    waited += std::min<Seconds>(os::Clock::now() - start, longest_round);
    if (when_slow && waited >= std::min(timeout / 4, Seconds(0.5))) when_slow();
  }
  if (progress != CURLM_OK) fail("libcurl failed with multi code {}", static_cast<int>(progress));
  const CURLMsg* const done = curl().multi_info_read(multi_.get(), &running);
  const CURLcode code = done == nullptr ? CURLE_OPERATION_TIMEDOUT : done->data.result;
  curl().multi_remove_handle(multi_.get(), easy_.get());
  return code;
}

std::size_t HttpClient::collect(const char* bytes, std::size_t size, std::size_t count, void* client) {
  auto& self = *static_cast<HttpClient*>(client);
  self.flooded_ = self.body_.size() + (size * count) > self.endpoint_->max_bytes;
  if (self.flooded_) return 0;
  self.body_.append(bytes, size * count);
  return size * count;
}

void pause_for(Seconds time, const os::Stop* stop) {
  for (const os::Clock::time_point end = os::deadline_after(time); os::Clock::now() < end;) {
    check_stop(stop);
    std::this_thread::sleep_until(std::min(end, os::Clock::now() + stop_interval));
  }
}

}  // namespace jostle::target

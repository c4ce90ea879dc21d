#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "os/process.hpp"
#include "target/http/curl.hpp"
#include "target/http/endpoint.hpp"
#include "target/reply.hpp"

namespace jostle::target {

struct HttpResult {
  Reply reply;
  bool sent = false;  ///< If not, the server was never reached, and `reply.errors` says why.
  bool refused = false;
  bool is_new_connection = false;
  bool was_reset = false;  ///< A kept connection ended as one does that the server closes with the request unread.
  bool has_unknown_coding = false;  ///< Its `Content-Encoding` names no compression.
  std::optional<Seconds> retry_after;
  std::string location;
  std::string etag;
  bool has_broken_server = false;  ///< A script has left something that makes an operation fail for every case.
};

enum class Body : std::uint8_t { unpacked, raw };

/// One connection to the endpoint, kept alive. It uses no proxy, follows no redirect and verifies TLS.
class HttpClient {
 public:
  explicit HttpClient(const Endpoint& endpoint);
  ~HttpClient();
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;

  /// For the requests that follow, in place of the endpoint's own.
  void aim_at(const Address& address);

  /// Sends the body at most once. `when_slow` is called again and again while the answer is overdue. Throws Stopped.
  HttpResult send(std::string_view body, Seconds timeout, Body reading, const std::function<void()>& when_slow);

  /// Whether anything takes connections at the endpoint. Sends no request.
  static bool is_listening(const Endpoint& endpoint);

  /// What stands in the way of a request, such as "does not listen". Empty if nothing does.
  static std::string why_not_ready(const Endpoint& endpoint);

 private:
  template <typename Value>
  void set(CURLoption option, Value value);
  template <typename Value>
  Value get(CURLINFO info) const;
  void set_headers(std::span<const std::string> lines);
  CURLcode perform(Seconds timeout, const std::function<void()>& when_slow = {});
  static int prepare_socket(void* client, curl_socket_t socket, curlsocktype purpose);
  static int close_socket(void* client, curl_socket_t socket);
  static std::size_t read_header(const char* bytes, std::size_t size, std::size_t count, void* client);
  static std::size_t collect(const char* bytes, std::size_t size, std::size_t count, void* client);

  const Endpoint* endpoint_;
  std::string body_;
  bool flooded_ = false;
  bool has_retry_after_ = false;
  bool awaits_answer_ = false;  ///< A request is open, and not a line of its answer has come.
  bool was_reset_ = false;
  std::string location_;
  std::string etag_;
  std::string coding_;
  bool has_body_ = true;
  std::array<char, CURL_ERROR_SIZE> problem_{};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_;
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_;
  std::unique_ptr<CURL, void (*)(CURL*)> easy_;
};

/// Sleeps. Throws Stopped.
void pause_for(Seconds time, const os::Stop* stop);

}  // namespace jostle::target

#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "target/http/client.hpp"
#include "target/http/script_runner.hpp"
#include "target/reset.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// The connections that the workers of one target share. Safe to use from several threads.
class Connections {
 public:
  /// Both must outlive it.
  Connections(const Endpoint& endpoint, const Reset& reset);

  /// Runs the reset and sends the request, or its script; again only if the server asks for that or has not read it.
  /// Throws Throttled if it asks every request to wait for longer than this one may, and Error if that goes on for
  /// minutes.
  HttpResult send(const Request& request);

  /// The same without the reset, and whatever the answer.
  HttpResult send_once(const Request& request);

  /// For a server that is about to be replaced.
  void forget_server();

 private:
  struct Idle {
    std::unique_ptr<HttpClient> client;
    std::optional<int> untried_status;  ///< Of its last answer, unless the server is known to stay after that.
  };

  const std::shared_ptr<const Script>& script_of(const Request& request) const;
  HttpResult send_with_back_off(const Request& request);
  void await_turn();
  void close_idle();
  std::optional<HttpResult> send_in_turns_with_baseline(const Request& request);
  HttpResult send_on_new_connection(const Request& request);
  HttpResult send_on(HttpClient& client, const Request& request);
  HttpResult after_losing_kept_connection(const Request& request, HttpResult loss);
  Idle take();
  void keep(std::unique_ptr<HttpClient> client, int status);
  void stop_keeping();

  const Endpoint* endpoint_;
  const Reset* reset_;
  std::mutex mutex_;
  std::vector<Idle> idle_;
  ScriptRunner scripts_;
  std::mutex pacing_;
  os::Clock::time_point next_turn_;  ///< Under `--rate`.
  /// A server with one thread serves nobody else, not even the reset, while a connection stays open.
  std::atomic<bool> keep_alive_;
  /// By status. A server may close without saying so, and the next request would seem to have been dropped.
  std::map<int, bool> closes_after_;
  /// Raw once a baseline's answer has named a coding such as `utf-8`, for which libcurl would drop the body.
  std::atomic<Body> reading_ = Body::unpacked;
  /// Waiting has not helped an input, while the baseline was served.
  std::atomic<bool> throttles_some_inputs_ = false;
};

}  // namespace jostle::target

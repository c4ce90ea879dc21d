#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "target/http/client.hpp"
#include "target/reset.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// The connections that the workers of one target share. Safe to use from several threads.
class Connections {
 public:
  /// Both must outlive it.
  Connections(const Endpoint& endpoint, const Reset& reset)
      : endpoint_(&endpoint), reset_(&reset), keep_alive_(!reset.is_set()) {}

  /// Runs the reset and sends the request, again only if the server asks for that. Throws Throttled if it asks for
  /// longer than the request may wait, and Error if it goes on for minutes.
  HttpResult send(const Request& request);

  /// The same without the reset, and whatever the answer.
  HttpResult send_once(std::string_view body, Seconds timeout);

  void close_idle();

 private:
  struct Idle {
    std::unique_ptr<HttpClient> client;
    std::optional<int> untried_status;  ///< Of its last answer, unless the server is known to stay after that.
  };

  Idle take();
  void keep(std::unique_ptr<HttpClient> client, int status);
  void stop_keeping();

  const Endpoint* endpoint_;
  const Reset* reset_;
  std::mutex mutex_;
  std::vector<Idle> idle_;
  /// A server with one thread serves nobody else, not even the reset, while a connection stays open.
  bool keep_alive_;
  /// By status. A server may close without saying so, and the next request would seem to have been dropped.
  std::map<int, bool> closes_after_;
};

}  // namespace jostle::target

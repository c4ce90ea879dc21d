#pragma once

#include <memory>
#include <mutex>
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

  /// Runs the reset, sends the request and waits out 429. Throws Error if that takes too long.
  HttpResult send(const Request& request);
  void close_idle();

 private:
  HttpResult send_once(const Request& request);
  std::unique_ptr<HttpClient> take();

  const Endpoint* endpoint_;
  const Reset* reset_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<HttpClient>> idle_;
  /// A server with one thread serves nobody else, not even the reset, while a connection stays open.
  bool keep_alive_;
};

}  // namespace jostle::target

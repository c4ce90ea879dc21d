#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

#include "target/http/connections.hpp"
#include "target/http/log.hpp"

namespace jostle::target {

/// A server that somebody else has started. It cannot be restarted, only waited for. Safe to share.
class RunningServer {
 public:
  /// The endpoint and the connections must outlive it. `log` is a file's path, or empty.
  RunningServer(const Endpoint& endpoint, Connections& connections, const std::string& log);

  /// Throws Error if the server cannot be reached, and Gone if it no longer can.
  Reply run(const Request& request);

 private:
  void await_readiness(const Request& request);
  void await_start(const Request& request);
  void await_recovery(const Request& request);
  Reply send(const Request& request);

  const Endpoint* endpoint_;
  Connections* connections_;
  std::optional<LogFile> log_;
  std::mutex waiting_;  ///< One job waits for the server, and the others for that one.
  bool is_ready_ = false;
  std::exception_ptr given_up_;  ///< So that the other jobs do not wait as long again.
  std::atomic<bool> reached_ = false;
  std::atomic<bool> is_blocked_ = false;  ///< A request has timed out, and the server may still be at it.
};

}  // namespace jostle::target

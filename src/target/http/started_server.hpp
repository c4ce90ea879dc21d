#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>

#include "target/http/connections.hpp"
#include "target/http/server_process.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// The server of `--start`, which all jobs share. Requests run side by side until one meets trouble. That one is
/// repeated alone, so that the log is its own, and in a fresh server if the old one died.
class StartedServer {
 public:
  /// The endpoint and the connections must outlive it.
  StartedServer(os::Launch launch, const Endpoint& endpoint, Connections& connections);

  /// Throws Error if the server cannot be started.
  Reply run(const Request& request);

  /// See Worker::await_end().
  std::optional<Reply> await_end(Seconds time);

  /// The next request gets a fresh server.
  void retire();

 private:
  /// A reply from beside other requests, which is final only if there is no reason to repeat the request.
  struct FirstTry {
    std::optional<Reply> reply;
    bool is_final = false;
    std::uint64_t earlier_troubles = 0;
  };

  FirstTry run_beside_others(const Request& request);
  Reply run_alone(const Request& request);
  std::optional<Reply> unreported_death(Seconds time);
  HttpResult send(const Request& request);
  Reply explain(HttpResult result, Seconds watch);
  std::optional<Reply> find_death(const HttpResult& result, Seconds watch);
  bool is_dead() { return process_ && (dead_ || process_->await_end({})); }
  void restart(const Request& request);
  void await_free_port();
  [[noreturn]] void cannot_start(std::string_view problem, const Reply& end) const;

  os::Launch launch_;
  const Endpoint* endpoint_;
  Connections* connections_;
  std::mutex turnstile_;  ///< A shared_mutex may let new readers starve a writer.
  std::shared_mutex access_;
  std::unique_ptr<ServerProcess> process_;
  bool has_started_ = false;
  std::atomic<bool> retired_ = false;
  std::atomic<bool> dead_ = false;
  std::atomic<std::uint64_t> begun_ = 0;  ///< Requests to this server.
  std::atomic<std::uint64_t> finished_ = 0;
  std::atomic<std::uint64_t> troubles_ = 0;
  std::atomic<unsigned> awaiting_log_ = 0;  ///< Requests in trouble, whose log the others must leave to them.
  /// No request has reproduced the last death, as when a server dies just after it has answered.
  std::atomic<bool> unexplained_ = false;
};

}  // namespace jostle::target

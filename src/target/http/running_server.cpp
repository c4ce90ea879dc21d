#include "target/http/running_server.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::target {
namespace {

constexpr Seconds retry_time(0.05);

/// Many servers log an error only after they have answered.
constexpr Seconds time_to_log(0.05);

constexpr Seconds time_to_die(0.05);

}  // namespace

RunningServer::RunningServer(const Endpoint& endpoint, Connections& connections, const std::string& log)
    : endpoint_(&endpoint), connections_(&connections) {
  if (!log.empty()) log_.emplace(log);
}

Reply RunningServer::run(const Request& request) {
  await_readiness(request);
  Reply reply = send(request);
  // A dying server takes connections for a moment longer, and would drop an innocent request too.
  if (reply.ending == Ending::dropped) pause_for(time_to_die, endpoint_->stop);
  if (!log_) return reply;
  if (is_trouble(reply) || request.is_alone) pause_for(time_to_log, endpoint_->stop);
  add_log(reply, log_->take());
  return reply;
}

void RunningServer::await_readiness(const Request& request) {
  const std::scoped_lock lock(waiting_);
  if (given_up_) std::rethrow_exception(given_up_);
  if (!is_ready_) await_start(request);
  try {
    if (is_blocked_) await_recovery(request);
  } catch (const Gone&) {
    given_up_ = std::current_exception();
    throw;
  }
}

void RunningServer::await_start(const Request& request) {
  const os::Clock::time_point deadline = os::deadline_after(request.bounded(setup_time(request.timeout)));
  while (!endpoint_->ready_url.empty()) {
    const std::string problem = HttpClient::why_not_ready(*endpoint_);
    if (problem.empty()) break;
    if (os::Clock::now() >= deadline) fail("the server at {} {}", visible(endpoint_->shown), problem);
    pause_for(retry_time, endpoint_->stop);
  }
  is_ready_ = true;
}

/// Otherwise the next cases would time out behind the one that blocks it.
void RunningServer::await_recovery(const Request& request) {
  const Seconds patience = std::max(2 * setup_time(request.timeout), Seconds(30));
  const Request harmless{.bytes = request.baseline.empty() ? request.bytes : request.baseline,
                         .timeout = std::max(request.bounded(patience), request.timeout),
                         .is_alone = true,
                         .script = request.script};
  if (connections_->send_once(harmless).reply.ending == Ending::timed_out) {
    throw Gone(
        formatted("the server at {} no longer answers; with --start, jostle restarts it and finds the input "
                  "that blocks it",
                  visible(endpoint_->shown)));
  }
  is_blocked_ = false;
}

/// One that has gone away gets the timeout to come back, as under a supervisor.
Reply RunningServer::send(const Request& request) {
  const os::Clock::time_point deadline = os::deadline_after(request.bounded(request.timeout));
  HttpResult result = connections_->send(request);
  while (!result.sent && result.refused && reached_ && os::Clock::now() < deadline) {
    pause_for(retry_time, endpoint_->stop);
    result = connections_->send(request);
  }
  if (result.sent) reached_ = true;
  if (result.reply.ending == Ending::timed_out) is_blocked_ = true;
  if (result.sent || (reached_ && result.reply.ending == Ending::timed_out)) return std::move(result.reply);
  if (reached_ && result.refused) {
    throw Gone(
        formatted("the server at {} has gone away; with --start, jostle restarts it and finds the input that "
                  "ends it",
                  visible(endpoint_->shown)));
  }
  fail("cannot reach {}: {}{}", visible(endpoint_->shown), visible(result.reply.errors),
       result.refused ? "; start the server, or let --start do it" : "");
}

}  // namespace jostle::target

#include "target/http/service.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"

namespace jostle::target {
namespace {

/// How long a server that has just answered, or dropped a connection, is watched for its death.
constexpr Seconds last_breath(0.05);
constexpr Seconds poll_time(0.01);

/// Only the first requests to a server are watched after a good answer. They are the ones that confirm a finding.
constexpr std::uint64_t watched_requests = 2;

bool is_trouble(const Reply& reply) { return reply.ending != Ending::answered || reply.code >= 500; }

/// An exit status would pass for a refusal, but a server has no business exiting.
Reply as_death(Reply end) {
  if (end.ending != Ending::exited) return end;
  end.errors += formatted("jostle: the server ended with {}\n", describe_ending(end));
  end.ending = Ending::dropped;
  return end;
}

}  // namespace

Service::Service(os::Launch launch, const Endpoint& endpoint, Connections& connections)
    : launch_(std::move(launch)), endpoint_(&endpoint), connections_(&connections) {}

Reply Service::run(const Request& request) {
  if (std::optional<Reply> reply = run_in_company(request)) return std::move(*reply);
  const std::scoped_lock turn(turnstile_);
  const std::scoped_lock alone(access_);
  return run_alone(request);
}

std::optional<Reply> Service::await_end(Seconds time) {
  const std::scoped_lock turn(turnstile_);
  const std::scoped_lock alone(access_);
  return unreported_death(time);
}

void Service::retire() {
  retired_ = true;
  unexplained_ = false;
}

/// Nothing if the request has to run alone.
std::optional<Reply> Service::run_in_company(const Request& request) {
  std::unique_lock turn(turnstile_);
  const std::shared_lock shared(access_);
  turn.unlock();
  if (request.lingers || begun_ < watched_requests || retired_ || unexplained_ || is_dead()) return std::nullopt;
  const std::uint64_t finished_before = finished_;
  Reply reply = explain(send(request), {});
  const bool had_company = begun_ != finished_before + 1;
  ++finished_;
  if (is_trouble(reply) && (had_company || dead_)) return std::nullopt;
  return reply;
}

Reply Service::run_alone(const Request& request) {
  std::optional<Reply> death;
  while (true) {
    if (std::optional<Reply> found = unreported_death({})) death = std::move(found);
    if (!server_ || retired_ || is_dead()) restart(request.timeout);
    const bool fresh = begun_ == 0;
    const Seconds usual_watch = begun_ < watched_requests || unexplained_ ? last_breath : Seconds(0);
    Reply reply = explain(send(request), request.lingers ? lingering_time : usual_watch);
    ++finished_;
    if (dead_ && !fresh) continue;
    if (dead_) unexplained_ = false;
    if (death && !dead_) reply.earlier_end = std::make_shared<const Reply>(std::move(*death));
    return reply;
  }
}

std::optional<Reply> Service::unreported_death(Seconds time) {
  // A death during the first request has been that request's reply.
  if (!server_ || retired_ || (dead_ && begun_ == 1)) return std::nullopt;
  std::optional<Reply> end = server_->await_end(time);
  if (!end && !dead_) return std::nullopt;
  unexplained_ = retired_ = true;
  return as_death(end.value_or(Reply{.ending = Ending::dropped}));
}

HttpResult Service::send(const Request& request) {
  const bool fresh = begun_++ == 0;
  server_->clear_log();
  try {
    return connections_->send(request);
  } catch (const Error&) {
    // A reset that talks to the server fails if that has just died.
    if (fresh || !server_->await_end(last_breath)) throw;
    return {.reply = {.ending = Ending::dropped}, .refused = true};
  }
}

/// Adds what only the server's process can tell. After an answer, it waits for a death as long as `watch`.
Reply Service::explain(HttpResult result, Seconds watch) {
  if (std::optional<Reply> death = find_death(result, watch)) {
    dead_ = true;
    return as_death(std::move(*death));
  }
  if (result.reply.ending == Ending::timed_out) {
    retired_ = true;
  } else if (!result.sent) {
    fail("cannot reach {}: {}", visible(endpoint_->url), visible(result.reply.errors));
  }
  if (is_trouble(result.reply)) result.reply.errors = server_->log();
  return std::move(result.reply);
}

std::optional<Reply> Service::find_death(const HttpResult& result, Seconds watch) {
  const bool dropped = result.reply.ending == Ending::dropped;
  if (!dropped && watch == Seconds(0)) return std::nullopt;
  std::optional<Reply> death = server_->await_end(std::max(watch, last_breath));
  if (death || !dropped || (!result.refused && HttpClient::is_listening(*endpoint_))) return death;
  // It no longer listens, but is still writing its last words, or its wrapper lives on.
  return server_->await_end(Seconds(1)).value_or(Reply{.ending = Ending::dropped, .errors = server_->log()});
}

void Service::restart(Seconds timeout) {
  connections_->close_idle();
  server_.reset();
  begun_ = finished_ = 0;
  retired_ = dead_ = false;
  await_free_port();
  auto server = std::make_unique<Server>(launch_);
  has_started_ = true;
  const os::Clock::time_point deadline = os::deadline_after(setup_time(timeout));
  while (!HttpClient::is_listening(*endpoint_)) {
    if (const std::optional<Reply> end = server->await_end(poll_time)) {
      fail("--start {} ended before it listened at {}: {}{}", shell_line(launch_.command), visible(endpoint_->url),
           describe_failure(*end), end->succeeded() ? "; the server must stay in the foreground" : "");
    }
    if (os::Clock::now() < deadline) continue;
    const Reply stuck{.ending = Ending::timed_out, .errors = server->log(), .duration = setup_time(timeout)};
    fail("--start {} does not listen at {}; check the port, or raise --timeout: {}", shell_line(launch_.command),
         visible(endpoint_->url), describe_failure(stuck));
  }
  server_ = std::move(server);
}

/// Otherwise we would test whatever is there, while our own server fails to bind.
void Service::await_free_port() {
  // The children of a server that we have killed take a moment to let go.
  const os::Clock::time_point deadline = os::deadline_after(Seconds(has_started_ ? 5 : 0));
  while (HttpClient::is_listening(*endpoint_)) {
    if (os::Clock::now() >= deadline) {
      fail("the port of {} is already in use; stop what listens there, or leave out --start to test it",
           visible(endpoint_->url));
    }
    pause_for(poll_time, endpoint_->stop);
  }
}

}  // namespace jostle::target

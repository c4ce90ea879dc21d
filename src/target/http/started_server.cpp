#include "target/http/started_server.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"

namespace jostle::target {
namespace {

/// How long a server that has just answered, or dropped a connection, is watched for its death.
constexpr Seconds death_wait(0.05);
constexpr Seconds poll_time(0.01);

/// The first requests to a server are watched after a good answer, as are those that run alone.
constexpr std::uint64_t watched_requests = 2;

/// An exit status would pass for a refusal, but a server should never exit.
Reply as_death(Reply end) {
  if (end.ending != Ending::exited) return end;
  end.errors += formatted("jostle: the server ended with {}\n", describe_ending(end));
  end.ending = Ending::dropped;
  return end;
}

}  // namespace

StartedServer::StartedServer(os::Launch launch, const Endpoint& endpoint, Connections& connections)
    : launch_(std::move(launch)), endpoint_(&endpoint), connections_(&connections) {}

Reply StartedServer::run(const Request& request) {
  FirstTry first = run_beside_others(request);
  if (first.reply && first.is_final) return std::move(*first.reply);
  const std::scoped_lock turn(turnstile_);
  const std::scoped_lock alone(access_);
  const bool was_only_trouble = troubles_ == first.earlier_troubles + 1;
  Reply reply = run_alone(request);
  // A server that lives on may remember the request, and what it did the first time must not be lost.
  const bool has_vanished =
      first.reply && !is_trouble(reply) && !reply.earlier_end && first.reply->ending != Ending::timed_out;
  if (!has_vanished) return reply;
  first.reply->has_unsure_log = true;
  if (!was_only_trouble)
    first.reply->errors = "jostle: the log is left out, since other requests failed at that time\n";
  return std::move(*first.reply);
}

std::optional<Reply> StartedServer::await_end(Seconds time) {
  const std::scoped_lock turn(turnstile_);
  const std::scoped_lock alone(access_);
  return unreported_death(time);
}

void StartedServer::retire() {
  retired_ = true;
  unexplained_ = false;
}

StartedServer::FirstTry StartedServer::run_beside_others(const Request& request) {
  std::unique_lock turn(turnstile_);
  const std::shared_lock shared(access_);
  turn.unlock();
  if (request.lingers || request.is_alone || begun_ < watched_requests || retired_ || unexplained_ || is_dead())
    return {};
  const std::uint64_t finished_before = finished_;
  const std::uint64_t earlier_troubles = troubles_;
  Reply reply = explain(send(request), {});
  const bool has_overlapped = begun_ != finished_before + 1;
  ++finished_;
  if (dead_ && request.is_exact) retired_ = true;
  if (dead_ && !request.is_exact) return {};
  const bool is_final = !is_trouble(reply) || !has_overlapped;
  return {std::move(reply), is_final, earlier_troubles};
}

Reply StartedServer::run_alone(const Request& request) {
  std::optional<Reply> death;
  while (true) {
    if (std::optional<Reply> found = unreported_death({})) death = std::move(found);
    if (!process_ || retired_ || is_dead()) restart(request);
    const bool fresh = begun_ == 0;
    const Seconds usual_watch = request.is_alone || begun_ < watched_requests || unexplained_ ? death_wait : Seconds(0);
    Reply reply = explain(send(request), request.lingers ? lingering_time : usual_watch);
    ++finished_;
    if (dead_ && request.is_exact) retired_ = true;
    if (dead_ && !fresh && !request.is_exact) continue;
    if (dead_) unexplained_ = false;
    if (death && !dead_) reply.earlier_end = std::make_shared<const Reply>(std::move(*death));
    return reply;
  }
}

std::optional<Reply> StartedServer::unreported_death(Seconds time) {
  // A death during the first request has been that request's reply.
  if (!process_ || retired_ || (dead_ && begun_ == 1)) return std::nullopt;
  std::optional<Reply> end = process_->await_end(time);
  if (!end && !dead_) return std::nullopt;
  unexplained_ = retired_ = true;
  return as_death(end.value_or(Reply{.ending = Ending::dropped}));
}

HttpResult StartedServer::send(const Request& request) {
  const bool fresh = begun_++ == 0;
  try {
    const os::Clock::time_point start = os::Clock::now();
    HttpResult result = connections_->send(request);
    if (result.reply.duration == Seconds(0)) result.reply.duration = os::Clock::now() - start;
    return result;
  } catch (const Unprepared&) {
    ++finished_;
    throw;
  } catch (const Error&) {
    // A reset that talks to the server fails if that has just died.
    if (fresh || !process_->await_end(death_wait)) throw;
    return {.reply = {.ending = Ending::dropped}, .refused = true};
  }
}

/// Adds what only the server's process can tell. After an answer, it waits for a death as long as `watch`.
Reply StartedServer::explain(HttpResult result, Seconds watch) {
  if (std::optional<Reply> death = find_death(result, watch)) {
    dead_ = true;
    death->operation = result.reply.operation;
    return as_death(std::move(*death));
  }
  if (result.reply.ending == Ending::timed_out || result.has_broken_server) {
    retired_ = true;
  } else if (!result.sent) {
    fail("cannot reach {}: {}", visible(endpoint_->shown), visible(result.reply.errors));
  }
  if (is_trouble(result.reply)) {
    ++troubles_;
    ++awaiting_log_;
    process_->await_log();
    add_log(result.reply, process_->take_log());
    --awaiting_log_;
  } else if (awaiting_log_ == 0 || process_->has_sanitizer_report()) {
    add_log(result.reply, process_->take_log());
  }
  return std::move(result.reply);
}

std::optional<Reply> StartedServer::find_death(const HttpResult& result, Seconds watch) {
  const bool dropped = result.reply.ending == Ending::dropped;
  if (!dropped && watch == Seconds(0)) return std::nullopt;
  std::optional<Reply> death = process_->await_end(std::max(watch, death_wait));
  if (death || !dropped || (!result.refused && HttpClient::is_listening(*endpoint_))) return death;
  // It no longer listens, but is still writing its crash report, or its wrapper lives on.
  return process_->await_end(Seconds(1)).value_or(Reply{.ending = Ending::dropped, .errors = process_->take_log()});
}

void StartedServer::restart(const Request& request) {
  connections_->forget_server();
  process_.reset();
  begun_ = finished_ = 0;
  retired_ = dead_ = false;
  await_free_port();
  auto server = std::make_unique<ServerProcess>(launch_);
  // What has been found is confirmed after --max-time too, and that takes restarts.
  const Seconds usual = setup_time(request.timeout);
  const Seconds patience = std::exchange(has_started_, true) ? usual : request.bounded(usual);
  const os::Clock::time_point deadline = os::deadline_after(patience);
  const std::string url = visible(endpoint_->shown);
  for (std::string problem; !(problem = HttpClient::why_not_ready(*endpoint_)).empty();) {
    if (const std::optional<Reply> end = server->await_end(poll_time)) {
      cannot_start(formatted("ended before it listened at {}{}", url,
                             end->succeeded() ? "; the server must stay in the foreground" : ""),
                   *end);
    }
    if (os::Clock::now() < deadline) continue;
    server->await_log();
    cannot_start(formatted("{} at {}; check the address, or raise {}", problem, url,
                           patience < usual ? "--max-time" : "--timeout"),
                 {.ending = Ending::timed_out, .errors = server->take_log(), .duration = patience});
  }
  process_ = std::move(server);
}

void StartedServer::cannot_start(std::string_view problem, const Reply& end) const {
  const Headers& headers = endpoint_->headers;
  fail("--start {} {}: {}", shell_line(headers.masked(launch_.command)), problem,
       describe_failure(headers.masked(end, {})));
}

/// Otherwise we would test whatever is there, while our own server fails to bind.
void StartedServer::await_free_port() {
  // The children of a server that we have killed take a moment to free the port.
  const os::Clock::time_point deadline = os::deadline_after(Seconds(has_started_ ? 5 : 0));
  while (HttpClient::is_listening(*endpoint_)) {
    if (os::Clock::now() >= deadline) {
      // `replay` gets here with a saved --start, which its --url replaces.
      fail("the port of {} is already in use; stop what listens there, or test that server by giving only --url",
           visible(endpoint_->shown));
    }
    pause_for(poll_time, endpoint_->stop);
  }
}

}  // namespace jostle::target

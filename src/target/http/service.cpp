#include "target/http/service.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"

namespace jostle::target {
namespace {

/// How long a server that has just answered, or dropped a connection, is watched for its death.
constexpr Seconds last_breath(0.05);
constexpr Seconds poll_time(0.01);

/// The first requests to a server are watched after a good answer, as are those that run alone.
constexpr std::uint64_t watched_requests = 2;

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
  FirstTry first = run_in_company(request);
  if (first.reply && first.stands) return std::move(*first.reply);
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

std::optional<Reply> Service::await_end(Seconds time) {
  const std::scoped_lock turn(turnstile_);
  const std::scoped_lock alone(access_);
  return unreported_death(time);
}

void Service::retire() {
  retired_ = true;
  unexplained_ = false;
}

Service::FirstTry Service::run_in_company(const Request& request) {
  std::unique_lock turn(turnstile_);
  const std::shared_lock shared(access_);
  turn.unlock();
  if (request.lingers || request.is_alone || begun_ < watched_requests || retired_ || unexplained_ || is_dead())
    return {};
  const std::uint64_t finished_before = finished_;
  const std::uint64_t earlier_troubles = troubles_;
  Reply reply = explain(send(request), {});
  const bool had_company = begun_ != finished_before + 1;
  ++finished_;
  if (dead_ && request.is_exact) retired_ = true;
  if (dead_ && !request.is_exact) return {};
  const bool stands = !is_trouble(reply) || !had_company;
  return {std::move(reply), stands, earlier_troubles};
}

Reply Service::run_alone(const Request& request) {
  std::optional<Reply> death;
  while (true) {
    if (std::optional<Reply> found = unreported_death({})) death = std::move(found);
    if (!server_ || retired_ || is_dead()) restart(request);
    const bool fresh = begun_ == 0;
    const Seconds usual_watch =
        request.is_alone || begun_ < watched_requests || unexplained_ ? last_breath : Seconds(0);
    Reply reply = explain(send(request), request.lingers ? lingering_time : usual_watch);
    ++finished_;
    if (dead_ && request.is_exact) retired_ = true;
    if (dead_ && !fresh && !request.is_exact) continue;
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
    if (fresh || !server_->await_end(last_breath)) throw;
    return {.reply = {.ending = Ending::dropped}, .refused = true};
  }
}

/// Adds what only the server's process can tell. After an answer, it waits for a death as long as `watch`.
Reply Service::explain(HttpResult result, Seconds watch) {
  if (std::optional<Reply> death = find_death(result, watch)) {
    dead_ = true;
    death->operation = result.reply.operation;
    return as_death(std::move(*death));
  }
  if (result.reply.ending == Ending::timed_out || result.has_spoilt_server) {
    retired_ = true;
  } else if (!result.sent) {
    fail("cannot reach {}: {}", visible(endpoint_->shown), visible(result.reply.errors));
  }
  if (is_trouble(result.reply)) {
    ++troubles_;
    ++awaiting_log_;
    server_->await_log();
    add_log(result.reply, server_->take_log());
    --awaiting_log_;
  } else if (awaiting_log_ == 0 || server_->has_sanitizer_report()) {
    add_log(result.reply, server_->take_log());
  }
  return std::move(result.reply);
}

std::optional<Reply> Service::find_death(const HttpResult& result, Seconds watch) {
  const bool dropped = result.reply.ending == Ending::dropped;
  if (!dropped && watch == Seconds(0)) return std::nullopt;
  std::optional<Reply> death = server_->await_end(std::max(watch, last_breath));
  if (death || !dropped || (!result.refused && HttpClient::is_listening(*endpoint_))) return death;
  // It no longer listens, but is still writing its last words, or its wrapper lives on.
  return server_->await_end(Seconds(1)).value_or(Reply{.ending = Ending::dropped, .errors = server_->take_log()});
}

void Service::restart(const Request& request) {
  connections_->forget_server();
  server_.reset();
  begun_ = finished_ = 0;
  retired_ = dead_ = false;
  await_free_port();
  auto server = std::make_unique<Server>(launch_);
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
  server_ = std::move(server);
}

void Service::cannot_start(std::string_view problem, const Reply& end) const {
  const Headers& headers = endpoint_->headers;
  fail("--start {} {}: {}", shell_line(headers.masked(launch_.command)), problem,
       describe_failure(headers.masked(end, {})));
}

/// Otherwise we would test whatever is there, while our own server fails to bind.
void Service::await_free_port() {
  // The children of a server that we have killed take a moment to let go.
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

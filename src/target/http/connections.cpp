#include "target/http/connections.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::target {
namespace {

/// After this long, a server that closes a connection after its answer has done so, and libcurl sees it.
constexpr Seconds time_to_close(0.03);

bool asks_to_wait(const HttpResult& result) {
  return result.reply.code == 429 || (result.reply.code == 503 && result.retry_after);
}

}  // namespace

HttpResult Connections::send(const Request& request) {
  constexpr Seconds longest_wait(300);
  reset_->run(request.timeout);
  Seconds waited(0);
  for (Seconds back_off(0.05);; back_off = std::min(2 * back_off, Seconds(10))) {
    HttpResult result = send_once(request.bytes, request.timeout);
    if (!asks_to_wait(result)) return result;
    const Seconds wait = std::max(result.retry_after.value_or(Seconds(0)), back_off);
    const std::string asks =
        formatted("{} answers HTTP {} and asks to wait", visible(endpoint_->shown), result.reply.code);
    if (request.time_left != nullptr && wait > (*request.time_left)())
      throw Throttled(asks + " for longer than --max-time allows");
    waited += wait;
    if (waited > longest_wait) fail("{} for longer than {} s", asks, longest_wait.count());
    pause_for(wait, endpoint_->stop);
  }
}

HttpResult Connections::send_once(std::string_view body, Seconds timeout) {
  auto [client, untried_status] = take();
  if (untried_status) pause_for(time_to_close, endpoint_->stop);
  // The server may only be waiting on one of our other connections. That is no hang.
  HttpResult result = client->send(body, timeout, [this] { stop_keeping(); });
  const std::scoped_lock lock(mutex_);
  if (untried_status) closes_after_[*untried_status] = result.is_new_connection;
  if (result.reply.ending == Ending::answered) keep(std::move(client), result.reply.code);
  return result;
}

/// The mutex is held. Servers such as uvicorn close the connection after some of their errors only.
void Connections::keep(std::unique_ptr<HttpClient> client, int status) {
  const auto known = closes_after_.find(status);
  if (!keep_alive_ || status >= 500 || (known != closes_after_.end() && known->second)) return;
  idle_.push_back({std::move(client), known == closes_after_.end() ? std::optional(status) : std::nullopt});
}

void Connections::stop_keeping() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return;
  keep_alive_ = false;
  idle_.clear();
}

void Connections::close_idle() {
  const std::scoped_lock lock(mutex_);
  idle_.clear();
}

Connections::Idle Connections::take() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return {std::make_unique<HttpClient>(*endpoint_)};
  Idle idle = std::move(idle_.back());
  idle_.pop_back();
  return idle;
}

}  // namespace jostle::target

#include "target/http/connections.hpp"

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "base/text.hpp"

namespace jostle::target {
namespace {

/// After this long, a server that closes a connection after its answer has done so, and libcurl sees it.
constexpr Seconds time_to_close(0.03);

bool asks_to_wait(const HttpResult& result) {
  return result.reply.code == http_status::too_many_requests ||
         (result.reply.code == http_status::unavailable && result.retry_after);
}

}  // namespace

Connections::Connections(const Endpoint& endpoint, const Reset& reset)
    : endpoint_(&endpoint),
      reset_(&reset),
      scripts_(endpoint, [this](const Request& step) { return send_with_back_off(step); }),
      keep_alive_(!reset.is_set()) {}

const std::shared_ptr<const Script>& Connections::script_of(const Request& request) const {
  return request.script ? request.script : endpoint_->script;
}

HttpResult Connections::send(const Request& request) {
  const std::shared_ptr<const Script>& script = script_of(request);
  if (reset_->is_set() && !(script && script->skips_reset)) {
    reset_->run(request.timeout);
    scripts_.forget();
  }
  return script ? scripts_.run(script, request) : send_with_back_off(request);
}

HttpResult Connections::send_with_back_off(const Request& request) {
  constexpr Seconds longest_wait(300);
  Seconds waited(0);
  for (Seconds back_off(0.05);; back_off = std::min(2 * back_off, Seconds(10))) {
    HttpResult result = send_once(request);
    if (!asks_to_wait(result)) return result;
    const Seconds wait = std::max(result.retry_after.value_or(Seconds(0)), back_off);
    const bool has_time = request.bounded(wait) == wait;
    if (waited > Seconds(0) || !has_time || wait > longest_wait || throttles_some_inputs_) {
      if (std::optional<HttpResult> own = send_in_turns_with_baseline(request)) return std::move(*own);
    }
    const std::string asks =
        formatted("{} answers HTTP {} and asks to wait", visible(endpoint_->shown), result.reply.code);
    if (!has_time) throw Throttled(asks + " for longer than --max-time allows");
    waited += wait;
    if (waited > longest_wait) fail("{} for longer than {} s", asks, longest_wait.count());
    pause_for(wait, endpoint_->stop);
  }
}

/// Returns nothing as soon as the baseline is told to wait too. If it never is, the answer belongs to the input.
std::optional<HttpResult> Connections::send_in_turns_with_baseline(const Request& request) {
  // Too many for a server that sheds load at random, and uneven for one that turns away every nth request.
  constexpr int turns = 8;
  if (request.baseline.empty() || request.baseline == request.bytes) return std::nullopt;
  Request control = request;
  control.bytes = request.baseline;
  for (int turn = 1;; ++turn) {
    for (int sent = 0; sent <= turn % 2; ++sent) {
      const HttpResult answer = send_once(control);
      if (asks_to_wait(answer) || is_trouble(answer.reply)) return std::nullopt;
    }
    if (request.address == nullptr) reset_->run(request.timeout);
    HttpResult result = send_once(request);
    if (!asks_to_wait(result)) return result;
    if (turn < turns) continue;
    throttles_some_inputs_ = true;
    return result;
  }
}

HttpResult Connections::send_once(const Request& request) {
  if (request.address == nullptr && script_of(request)) return scripts_.run(script_of(request), request);
  // A server may close a kept connection at any time, so no evidence comes from one.
  if (request.is_alone || request.is_exact || request.lingers) return send_on_new_connection(request);
  auto [client, untried_status] = take();
  if (untried_status) pause_for(time_to_close, endpoint_->stop);
  HttpResult result = send_on(*client, request);
  if (result.reply.ending == Ending::dropped && result.sent && !result.is_new_connection)
    return after_losing_kept_connection(request, std::move(result));
  const std::scoped_lock lock(mutex_);
  if (untried_status) closes_after_[*untried_status] = result.is_new_connection;
  if (result.reply.ending == Ending::answered) keep(std::move(client), result.reply.code);
  return result;
}

HttpResult Connections::send_on_new_connection(const Request& request) {
  close_idle();
  HttpClient client(*endpoint_);
  return send_on(client, request);
}

void Connections::await_turn() {
  if (endpoint_->rate <= 0) return;
  const std::scoped_lock lock(pacing_);
  const os::Clock::time_point now = os::Clock::now();
  if (now < next_turn_) pause_for(next_turn_ - now, endpoint_->stop);
  next_turn_ = os::deadline_after(Seconds(1 / endpoint_->rate));
}

HttpResult Connections::send_on(HttpClient& client, const Request& request) {
  await_turn();
  if (request.address != nullptr) client.aim_at(*request.address);
  const os::Clock::time_point start = os::Clock::now();
  // The server may only be waiting on one of our other connections. That is no hang.
  HttpResult result = client.send(request.bytes, request.timeout, reading_, [this] { stop_keeping(); });
  // Neither the other steps nor the wait for its turn are the case's doing.
  if (request.address != nullptr) result.reply.duration = os::Clock::now() - start;
  if (result.has_unknown_coding && request.baseline.empty()) reading_ = Body::raw;
  return result;
}

/// Only a request that the server has not read is sent again. For any other, the engine sees the loss and repeats it.
HttpResult Connections::after_losing_kept_connection(const Request& request, HttpResult loss) {
  close_idle();
  if (!HttpClient::is_listening(*endpoint_)) return loss;
  keep_alive_ = false;
  if (!loss.was_reset) return loss;
  HttpResult again = send_on_new_connection(request);
  // A server that resets connections on purpose may have acted on it after all, and then says so with 409.
  return std::move(again.sent && again.reply.code != http_status::conflict ? again : loss);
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

void Connections::forget_server() {
  close_idle();
  scripts_.forget();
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

#include "target/http/connections.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::target {

HttpResult Connections::send(const Request& request) {
  constexpr int too_many_requests = 429;
  constexpr Seconds longest_wait(300);
  reset_->run(request.timeout);
  Seconds waited(0);
  for (Seconds back_off(0.05);; back_off = std::min(2 * back_off, Seconds(10))) {
    HttpResult result = send_once(request);
    if (result.reply.code != too_many_requests) return result;
    const Seconds wait = std::max(result.retry_after, back_off);
    waited += wait;
    if (waited > longest_wait) {
      fail("{} answers 429 Too Many Requests for longer than {} s", visible(endpoint_->url), longest_wait.count());
    }
    pause_for(wait, endpoint_->stop);
  }
}

HttpResult Connections::send_once(const Request& request) {
  std::unique_ptr<HttpClient> client = take();
  HttpResult result = client->send(request.bytes, request.timeout);
  std::unique_lock lock(mutex_);
  if (result.reply.ending == Ending::timed_out && !idle_.empty()) {
    // The server may only have been waiting on one of our other connections. That is no hang.
    keep_alive_ = false;
    idle_.clear();
    lock.unlock();
    return client->send(request.bytes, request.timeout);
  }
  if (keep_alive_ && result.reply.ending == Ending::answered) idle_.push_back(std::move(client));
  return result;
}

void Connections::close_idle() {
  const std::scoped_lock lock(mutex_);
  idle_.clear();
}

std::unique_ptr<HttpClient> Connections::take() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<HttpClient>(*endpoint_);
  std::unique_ptr<HttpClient> client = std::move(idle_.back());
  idle_.pop_back();
  return client;
}

}  // namespace jostle::target

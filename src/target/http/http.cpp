#include "target/http/http.hpp"

#include <atomic>
#include <optional>

#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"
#include "os/system.hpp"
#include "target/header.hpp"
#include "target/http/service.hpp"
#include "target/masked_target.hpp"

namespace jostle::target {
namespace {

class HttpTarget final : public Target {
 public:
  HttpTarget(const Spec& spec, const os::Stop* stop, Reset reset)
      : endpoint_(spec, stop), reset_(std::move(reset)), connections_(endpoint_, reset_) {
    if (!spec.start.empty())
      service_.emplace(os::Launch{.command = with_credentials(spec.start, spec.headers), .cwd = spec.cwd}, endpoint_,
                       connections_);
  }

  Traits traits() const override {
    return reset_.limit({.is_server = service_.has_value(),
                         .default_jobs = endpoint_.is_loopback ? os::core_count() : 1,
                         .most_jobs = os::most_children()});
  }
  std::unique_ptr<Worker> open() override;

  const Headers& headers() const { return endpoint_.headers; }

  std::optional<Reply> await_end(Seconds time) { return service_ ? service_->await_end(time) : std::nullopt; }

  void refresh() {
    if (service_) service_->retire();
  }

  Reply run(const Request& request) {
    const os::Clock::time_point start = os::Clock::now();
    try {
      Reply reply = service_ ? service_->run(request) : send_to_stranger(request);
      reply.duration = reply.ending == Ending::timed_out ? request.timeout : Seconds(os::Clock::now() - start);
      return reply;
    } catch (const Error& error) {
      // It may quote the server.
      throw Error(endpoint_.headers.masked(error.what(), {}));
    }
  }

 private:
  /// To a server that we did not start. One that has gone away gets the timeout to come back, as under a supervisor.
  Reply send_to_stranger(const Request& request) {
    const os::Clock::time_point deadline = os::deadline_after(request.timeout);
    HttpResult result = connections_.send(request);
    while (!result.sent && result.refused && reached_ && os::Clock::now() < deadline) {
      pause_for(Seconds(0.05), endpoint_.stop);
      result = connections_.send(request);
    }
    if (result.sent) reached_ = true;
    if (result.sent || (reached_ && result.reply.ending == Ending::timed_out)) return std::move(result.reply);
    if (reached_ && result.refused) {
      fail("the server at {} has gone away; with --start, jostle restarts it and finds the input that ends it",
           visible(endpoint_.url));
    }
    fail("cannot reach {}: {}{}", visible(endpoint_.url), visible(result.reply.errors),
         result.refused ? "; start the server, or let --start do it" : "");
  }

  Endpoint endpoint_;
  Reset reset_;
  Connections connections_;
  std::optional<Service> service_;
  std::atomic<bool> reached_ = false;
};

class HttpWorker final : public Worker {
 public:
  explicit HttpWorker(HttpTarget& target) : target_(&target) {}

  Reply run(const Request& request) override { return target_->run(request); }

  std::optional<Reply> await_end(Seconds time) override { return target_->await_end(time); }
  void refresh() override { target_->refresh(); }

 private:
  HttpTarget* target_;
};

std::unique_ptr<Worker> HttpTarget::open() { return std::make_unique<HttpWorker>(*this); }

}  // namespace

std::unique_ptr<Target> http_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  auto target = std::make_unique<HttpTarget>(spec, stop, std::move(reset));
  const Headers& headers = target->headers();
  return with_masked_replies(std::move(target), headers);
}

}  // namespace jostle::target

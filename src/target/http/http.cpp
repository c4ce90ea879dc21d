#include "target/http/http.hpp"

#include <optional>

#include "os/system.hpp"
#include "target/header.hpp"
#include "target/http/running_server.hpp"
#include "target/http/started_server.hpp"
#include "target/masked_target.hpp"
#include "target/script.hpp"

namespace jostle::target {
namespace {

class HttpTarget final : public Target {
 public:
  HttpTarget(const Spec& spec, const os::Stop* stop, Reset reset)
      : endpoint_(spec, stop),
        reset_(std::move(reset)),
        connections_(endpoint_, reset_),
        has_log_file_(!spec.log.empty()) {
    if (spec.start.empty()) {
      running_ = std::make_unique<RunningServer>(endpoint_, connections_, spec.log);
    } else {
      started_ = std::make_unique<StartedServer>(
          os::Launch{.command = with_credentials(spec.start, spec.headers), .cwd = spec.cwd}, endpoint_, connections_);
    }
  }

  Traits traits() const override {
    return reset_.limit({.is_server = started_ != nullptr,
                         .default_jobs = endpoint_.is_loopback && !endpoint_.script ? os::core_count() : 1,
                         .most_jobs = has_log_file_ ? 1 : os::most_children()});
  }
  std::unique_ptr<Worker> open() override;

  const Headers& headers() const { return endpoint_.headers; }

  std::optional<Reply> await_end(Seconds time) { return started_ ? started_->await_end(time) : std::nullopt; }

  void refresh() {
    if (started_) started_->retire();
  }

  Reply run(const Request& request) {
    const Script* const script = (request.script ? request.script : endpoint_.script).get();
    if (script != nullptr && may_name_foreign_resource(*script, request.bytes)) return {.ending = Ending::unsent};
    const os::Clock::time_point start = os::Clock::now();
    Reply reply = started_ ? run_on_started(request) : running_->run(request);
    // These time an answer themselves, without the wait for the server to start or for other steps.
    if ((started_ || script != nullptr) && reply.ending == Ending::answered) return reply;
    reply.duration = reply.ending == Ending::timed_out ? request.timeout : Seconds(os::Clock::now() - start);
    return reply;
  }

 private:
  /// Earlier cases may have used up a quota, which a fresh server has again.
  Reply run_on_started(const Request& request) {
    try {
      return started_->run(request);
    } catch (const Unprepared&) {
      if (request.baseline.empty()) throw;
    }
    started_->retire();
    return started_->run(request);
  }

  Endpoint endpoint_;
  Reset reset_;
  Connections connections_;
  bool has_log_file_;  ///< Its lines cannot be told apart by request, unless those come one by one.
  std::unique_ptr<StartedServer> started_;  ///< Exactly one of these is there.
  std::unique_ptr<RunningServer> running_;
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

#include "target/reset.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "target/process/run.hpp"

namespace jostle::target {
namespace {

class ResetWorker final : public Worker {
 public:
  ResetWorker(std::unique_ptr<Worker> inner, const Reset& reset) : inner_(std::move(inner)), reset_(&reset) {}

  Reply run(const Request& request) override {
    reset_->run(request.timeout);
    return inner_->run(request);
  }
  void refresh() override { inner_->refresh(); }

 private:
  std::unique_ptr<Worker> inner_;
  const Reset* reset_;
};

class ResetTarget final : public Target {
 public:
  ResetTarget(std::unique_ptr<Target> inner, Reset reset) : inner_(std::move(inner)), reset_(std::move(reset)) {}

  Traits traits() const override { return reset_.limit(inner_->traits()); }
  std::unique_ptr<Worker> open() override { return std::make_unique<ResetWorker>(inner_->open(), reset_); }

 private:
  std::unique_ptr<Target> inner_;
  Reset reset_;
};

}  // namespace

void Reset::run(Seconds timeout) const {
  if (!is_set()) return;
  const Reply reply = run_process(launch_, {}, setup_time(timeout));
  if (!reply.succeeded()) fail("--reset {} failed: {}", shell_line(launch_.command), describe_failure(reply));
}

Traits Reset::limit(Traits traits) const {
  if (is_set()) traits.default_jobs = traits.most_jobs = 1;
  return traits;
}

std::unique_ptr<Target> with_reset(std::unique_ptr<Target> target, const Reset& reset) {
  if (!reset.is_set()) return target;
  return std::make_unique<ResetTarget>(std::move(target), reset);
}

}  // namespace jostle::target

#include "target/command.hpp"

#include "target/system.hpp"

namespace jostle::target {
namespace {

class CommandWorker final : public Worker {
 public:
  explicit CommandWorker(const Launch& launch) : launch_(&launch) {}

  Reply run(const Request& request) override {
    return run_process(*launch_, {request.bytes, request.cuts}, request.timeout);
  }

 private:
  const Launch* launch_;
};

class CommandTarget final : public Target {
 public:
  explicit CommandTarget(Launch launch) : launch_(std::move(launch)) {}

  Traits traits() const override {
    return {.takes_cuts = true, .default_jobs = core_count(), .most_jobs = most_children()};
  }
  std::unique_ptr<Worker> open() override { return std::make_unique<CommandWorker>(launch_); }

 private:
  Launch launch_;
};

}  // namespace

std::unique_ptr<Target> command_target(Launch launch) { return std::make_unique<CommandTarget>(std::move(launch)); }

}  // namespace jostle::target

#include "target/process/command.hpp"

#include "os/system.hpp"
#include "target/process/run.hpp"

namespace jostle::target {
namespace {

class CommandWorker final : public Worker {
 public:
  explicit CommandWorker(const os::Launch& launch) : launch_(&launch) {}

  Reply run(const Request& request) override {
    return run_process(*launch_, {request.bytes, request.cuts}, request.timeout);
  }

 private:
  const os::Launch* launch_;
};

class CommandTarget final : public Target {
 public:
  explicit CommandTarget(os::Launch launch) : launch_(std::move(launch)) {}

  Traits traits() const override {
    return {.takes_cuts = true, .default_jobs = os::core_count(), .most_jobs = os::most_children()};
  }
  std::unique_ptr<Worker> open() override { return std::make_unique<CommandWorker>(launch_); }

 private:
  os::Launch launch_;
};

}  // namespace

std::unique_ptr<Target> command_target(os::Launch launch) { return std::make_unique<CommandTarget>(std::move(launch)); }

}  // namespace jostle::target

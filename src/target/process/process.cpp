#include "target/process/process.hpp"

#include <optional>

#include "os/system.hpp"
#include "target/process/files.hpp"
#include "target/process/run.hpp"

namespace jostle::target {
namespace {

class ProcessTarget final : public Target {
 public:
  ProcessTarget(const Spec& spec, const os::Stop* stop, Reset reset)
      : launch_{spec.command, spec.cwd, spec.max_bytes, stop}, reset_(std::move(reset)) {
    if (uses_folder(spec)) files_.emplace(spec, launch_);
  }

  Traits traits() const override {
    return reset_.limit({.takes_cuts = !files_ || files_->feeds_stdin(),
                         .default_jobs = os::core_count(),
                         .most_jobs = os::most_children()});
  }
  std::unique_ptr<Worker> open() override;

  Reply run(const Request& request) const {
    reset_.run(request.timeout);
    return files_ ? files_->run(request) : run_process(launch_, {request.bytes, request.cuts}, request.timeout);
  }

 private:
  os::Launch launch_;
  Reset reset_;
  std::optional<FileCommand> files_;
};

class ProcessWorker final : public Worker {
 public:
  explicit ProcessWorker(const ProcessTarget& target) : target_(&target) {}

  Reply run(const Request& request) override { return target_->run(request); }

 private:
  const ProcessTarget* target_;
};

std::unique_ptr<Worker> ProcessTarget::open() { return std::make_unique<ProcessWorker>(*this); }

}  // namespace

std::unique_ptr<Target> process_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  return std::make_unique<ProcessTarget>(spec, stop, std::move(reset));
}

}  // namespace jostle::target

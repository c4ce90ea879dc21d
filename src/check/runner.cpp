#include "check/runner.hpp"

#include <algorithm>
#include <exception>
#include <thread>

namespace jostle::check {

Runner::Runner(const Settings& settings) : settings_(&settings), traits_(settings.programs.at(0).target->traits()) {
  for (const Program& program : settings.programs) {
    const target::Traits traits = program.target->traits();
    traits_.one_line = traits_.one_line || traits.one_line;
    traits_.default_jobs = std::min(traits_.default_jobs, traits.default_jobs);
    traits_.most_jobs = std::min(traits_.most_jobs, traits.most_jobs);
  }
  jobs_ = std::max(1U, std::min(settings.jobs == 0 ? traits_.default_jobs : settings.jobs, traits_.most_jobs));
  workers_.resize(jobs_);
  for (auto& slot : workers_) slot.resize(settings.programs.size());
}

target::Reply Runner::run(std::size_t program, const target::Request& request, Slot slot) {
  heed_stop();
  std::unique_ptr<target::Worker>& worker = workers_[slot][program];
  if (!worker) worker = settings_->programs[program].target->open();
  if (isolates_) worker->refresh();
  target::Reply reply = worker->run(request);
  ++runs_;
  if (settings_->on_progress) {
    const std::scoped_lock lock(progress_mutex_);
    settings_->on_progress({to_.activity, runs_, estimate()});
  }
  return reply;
}

void Runner::refresh(Slot slot) {
  for (const auto& worker : workers_[slot]) {
    if (worker) worker->refresh();
  }
}

std::optional<target::Reply> Runner::await_end(Slot slot, Seconds time) {
  const std::unique_ptr<target::Worker>& worker = workers_[slot].front();
  return worker ? worker->await_end(time) : std::nullopt;
}

void Runner::isolate(bool is_on) {
  isolates_ = is_on;
  if (is_on && traits_.is_server) use_one_job();
}

void Runner::in_parallel(std::uint64_t begin, std::uint64_t end, const std::function<bool(std::uint64_t, Slot)>& work) {
  std::atomic<std::uint64_t> next = begin;
  std::atomic<bool> going = true;
  std::vector<std::exception_ptr> errors(jobs_);
  const auto job = [&](Slot slot) {
    try {
      // An index that has been taken is always worked on, so what gets done has no holes.
      while (going) {
        const std::uint64_t index = next++;
        if (index >= end) return;
        heed_stop();
        if (!work(index, slot)) going = false;
      }
    } catch (...) {
      errors[slot] = std::current_exception();
      going = false;
    }
  };
  {
    std::vector<std::jthread> threads;
    for (Slot slot = 1; slot < jobs_ && slot < end - begin; ++slot) threads.emplace_back(job, slot);
    job(0);
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void Runner::expect(std::string_view activity, std::uint64_t runs, double done) {
  from_ = {activity, runs_, estimate()};
  to_ = {activity, runs_ + runs, std::max(done, from_.done)};
}

void Runner::heed_stop() const {
  if (settings_->stop != nullptr && settings_->stop->requested()) throw os::Stopped();
}

double Runner::estimate() const {
  if (runs_ >= to_.runs) return to_.done;
  const double part = static_cast<double>(runs_ - from_.runs) / static_cast<double>(to_.runs - from_.runs);
  return from_.done + (part * (to_.done - from_.done));
}

}  // namespace jostle::check

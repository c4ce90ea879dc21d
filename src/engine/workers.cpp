#include "engine/workers.hpp"

#include <algorithm>
#include <exception>

#include "base/thread.hpp"

namespace jostle::engine {

Workers::Workers(const Settings& settings, ProgressMeter& progress)
    : settings_(&settings),
      progress_(&progress),
      traits_(target::common_traits(settings.programs)),
      jobs_(std::max(1U, std::min(settings.jobs == 0 ? traits_.default_jobs : settings.jobs, traits_.most_jobs))),
      workers_(jobs_) {
  for (auto& own : workers_) own.resize(settings.programs.size());
}

target::Worker& Workers::worker_of(std::size_t program, Job job) {
  heed_stop();
  std::unique_ptr<target::Worker>& worker = workers_[job][program];
  if (!worker) worker = settings_->programs[program].target->open();
  return *worker;
}

void Workers::count_run() {
  ++runs_;
  progress_->count_run();
}

target::Reply Workers::run(std::size_t program, const target::Request& request, Job job) {
  target::Reply reply = worker_of(program, job).run(request);
  count_run();
  return reply;
}

std::vector<target::Reply> Workers::run_batch(std::span<const target::Request> batch, Job job) {
  std::vector<target::Reply> replies = worker_of(0, job).run_batch(batch);
  for (std::size_t reply = 0; reply < replies.size(); ++reply) count_run();
  return replies;
}

void Workers::forget_edges() {
  for (const auto& own : workers_) {
    if (own.front()) own.front()->forget_edges();
  }
}

void Workers::refresh(Job job) {
  for (const auto& worker : workers_[job]) {
    if (worker) worker->refresh();
  }
}

std::optional<target::Reply> Workers::await_end(Job job, Seconds time) {
  const std::unique_ptr<target::Worker>& worker = workers_[job].front();
  return worker ? worker->await_end(time) : std::nullopt;
}

std::size_t Workers::in_parallel(std::size_t begin, std::size_t end,
                                 const std::function<bool(std::size_t, Job)>& work) {
  std::atomic<std::size_t> next = begin;
  std::atomic<bool> going = true;
  std::vector<std::exception_ptr> errors(jobs_);
  const auto take_work = [&](Job job) {
    try {
      // An index that has been taken is always worked on, so what gets done has no holes.
      while (going) {
        const std::size_t index = next++;
        if (index >= end) return;
        heed_stop();
        if (!work(index, job)) going = false;
      }
    } catch (...) {
      errors[job] = std::current_exception();
      going = false;
    }
  };
  {
    std::atomic<std::size_t> working_jobs = 0;  // Until all threads have started, it is not known.
    std::vector<JoiningThread> threads;
    std::size_t kept = 0;
    try {
      for (Job job = 1; job < jobs_ && job < end - begin; ++job) {
        threads.emplace_back([&, job] {
          working_jobs.wait(0);
          if (job < working_jobs) take_work(job);
        });
      }
      kept = threads.size();
    } catch (const std::exception&) {
      // The system is out of tasks or memory, which the programs need too. So most threads give theirs back.
      kept = threads.size() / 8;
    }
    working_jobs = kept + 1;
    working_jobs.notify_all();
    threads.resize(kept);
    take_work(0);
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  return std::min(next.load(), end);
}

void Workers::heed_stop() const {
  if (settings_->stop != nullptr && settings_->stop->requested()) throw os::Stopped();
}

}  // namespace jostle::engine

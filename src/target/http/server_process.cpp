#include "target/http/server_process.hpp"

#include <exception>

#include "target/process/run.hpp"

namespace jostle::target {
namespace {

constexpr Seconds round_time(0.01);

}  // namespace

// With no Stop: whoever waits for a request sees that, and our destructor then ends the server in good order.
ServerProcess::ServerProcess(const os::Launch& launch)
    : process_({.command = launch.command, .cwd = launch.cwd}, {.then_close = false}), watcher_([this] { watch(); }) {}

ServerProcess::~ServerProcess() {
  ending_ = true;
  watcher_.join();
}

std::optional<Reply> ServerProcess::await_end(Seconds time) {
  std::unique_lock lock(mutex_);
  if (time > Seconds(0)) changed_.wait_until(lock, os::deadline_after(time), [this] { return end_.has_value(); });
  if (!end_) return std::nullopt;
  return Reply{.ending = end_->ending, .code = end_->code, .errors = log_.text()};
}

void ServerProcess::await_log() {
  std::unique_lock lock(mutex_);
  const std::uint64_t settled = rounds_ + 2;
  changed_.wait(lock, [&] { return end_ || rounds_ >= settled; });
}

std::string ServerProcess::take_log() {
  const std::scoped_lock lock(mutex_);
  return log_.take();
}

bool ServerProcess::has_sanitizer_report() {
  const std::scoped_lock lock(mutex_);
  return may_hold_sanitizer_report(log_.text());
}

void ServerProcess::watch() {
  Reply end;
  try {
    while (!ending_ && watch_until(os::deadline_after(round_time))) {
    }
    if (ending_) {
      // A wrapper such as `docker run` passes this on, which it cannot do with a kill.
      process_.ask_to_end();
      watch_until(os::deadline_after(Seconds(1)));
    }
    end = reply_of(process_.finish());
  } catch (const std::exception& error) {
    end = {.ending = Ending::dropped, .errors = error.what()};
  }
  const std::scoped_lock lock(mutex_);
  add_to_log(end.output);
  add_to_log(end.errors);
  end_ = std::move(end);
  changed_.notify_all();
}

/// Returns whether the server still runs.
bool ServerProcess::watch_until(os::Clock::time_point deadline) {
  while (true) {
    const os::Process::Event event = process_.wait(deadline);
    if (event == os::Process::Event::exited || event == os::Process::Event::flooded) return false;
    const std::scoped_lock lock(mutex_);
    add_to_log(process_.output());
    add_to_log(process_.errors());
    if (os::Clock::now() < deadline) continue;
    ++rounds_;
    changed_.notify_all();
    return true;
  }
}

void ServerProcess::add_to_log(std::string& text) {
  log_.add(text);
  text.clear();
}

}  // namespace jostle::target

#include "os/process.hpp"

#include <algorithm>
#include <array>

#include "os/windows/feeder.hpp"
#include "os/windows/spawn.hpp"
#include "os/windows/status.hpp"

namespace jostle::os {
namespace {

/// One of the child's output streams. A read is under way for as long as there may be more.
class Collector {
 public:
  Collector(Handle pipe, std::uint64_t cap) : pipe_(std::move(pipe)), cap_(cap) { begin_read(); }
  ~Collector() {
    DWORD got = 0;
    if (!reading_) return;
    CancelIoEx(pipe_.get(), &read_);
    GetOverlappedResult(pipe_.get(), &read_, &got, TRUE);
  }
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;

  /// The event to wait for, or null.
  HANDLE ready() const { return reading_ ? ready_.get() : nullptr; }

  /// Takes what one read has brought, and returns whether that was anything.
  bool collect() {
    if (!reading_ || WaitForSingleObject(ready_.get(), 0) != WAIT_OBJECT_0) return false;
    const std::size_t before = bytes.size();
    // A read is also cancelled when the thread that began it ends. It has taken nothing then.
    const DWORD error = end_read();
    if (error == ERROR_SUCCESS || error == ERROR_OPERATION_ABORTED) begin_read();
    return bytes.size() > before;
  }

  /// Takes what is in the pipe, without waiting for its end: a process outside the job can hold that.
  void drain() {
    for (bool first = true; reading_; first = false) {
      CancelIoEx(pipe_.get(), &read_);
      if (end_read() == ERROR_SUCCESS || first) begin_read();
    }
  }

  std::string bytes;
  bool flooded = false;

 private:
  void begin_read() {
    read_ = {.hEvent = ready_.get()};
    reading_ = !flooded && (ReadFile(pipe_.get(), block_.data(), block_size, nullptr, &read_) ||
                            GetLastError() == ERROR_IO_PENDING);
  }

  DWORD end_read() {
    reading_ = false;
    DWORD got = 0;
    if (!GetOverlappedResult(pipe_.get(), &read_, &got, TRUE)) return GetLastError();
    const std::uint64_t room = cap_ - bytes.size();
    flooded = got > room;
    bytes.append(block_.data(), flooded ? room : got);
    return ERROR_SUCCESS;
  }

  Handle pipe_;
  std::uint64_t cap_;
  Handle ready_ = make_event();
  OVERLAPPED read_{};
  bool reading_ = false;
  std::array<char, block_size> block_;
};

struct Pipes {
  Pipe input = make_pipe_to_child();
  Pipe output = make_pipe_from_child();
  Pipe errors = make_pipe_from_child();
};

}  // namespace

class Process::State {
 public:
  State(const Launch& launch, Feed first, Pipes pipes)
      : input(std::move(pipes.input.ours), first),
        output(std::move(pipes.output.ours), launch.max_bytes),
        errors(std::move(pipes.errors.ours), launch.max_bytes),
        job(launch, {pipes.input.theirs.get(), pipes.output.theirs.get(),
                     (launch.joins_streams ? pipes.output : pipes.errors).theirs.get()}),
        stop_(launch.stop) {}

  Event wait(Clock::time_point deadline) {
    while (true) {
      wait_once(static_cast<DWORD>(milliseconds_until(deadline)));
      const bool exited = job.has_exited();
      const bool more_output = output.collect();
      errors.collect();
      if (output.flooded || errors.flooded) return Event::flooded;
      if (exited) return Event::exited;
      if (more_output) return Event::output;
      if (Clock::now() >= deadline) return Event::timed_out;
    }
  }

  Exit finish() {
    const bool exited = job.has_exited();
    const DWORD status = job.end();
    input.stop();
    output.drain();
    errors.drain();
    return {!exited || is_crash(status), exited ? static_cast<int>(status) : killed_by_us, std::move(output.bytes),
            std::move(errors.bytes), output.flooded || errors.flooded};
  }

  Feeder input;
  Collector output;
  Collector errors;
  Job job;

 private:
  void wait_once(DWORD milliseconds) const {
    std::array watched{job.process(), output.ready(), errors.ready(),
                       stop_ != nullptr ? reinterpret_cast<HANDLE>(stop_->native_handle()) : nullptr};
    const auto count = static_cast<DWORD>(std::ranges::remove(watched, nullptr).begin() - watched.begin());
    if (WaitForMultipleObjects(count, watched.data(), FALSE, milliseconds) == WAIT_FAILED) {
      fail_with_last_error("wait for the program");
    }
    if (stop_ != nullptr && stop_->requested()) throw Stopped();
  }

  const Stop* stop_;
};

Process::Process(const Launch& launch, Feed first) {
  if (launch.stop != nullptr && launch.stop->requested()) throw Stopped();
  state_ = std::make_unique<State>(launch, first, Pipes());
}

Process::~Process() = default;
void Process::send(Feed feed) { state_->input.start(feed); }
bool Process::delivered() const { return state_->input.delivered(); }
void Process::ask_to_end() { state_->job.ask_to_end(); }
Process::Event Process::wait(Clock::time_point deadline) { return state_->wait(deadline); }
std::string& Process::output() { return state_->output.bytes; }
std::string& Process::errors() { return state_->errors.bytes; }
Exit Process::finish() { return state_->finish(); }

}  // namespace jostle::os

#include "os/process.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <new>
#include <optional>
#include <thread>

#include "os/posix/descriptor.hpp"
#include "os/posix/exit_watch.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/strays.hpp"
#include "os/posix/wait_status.hpp"

namespace jostle::os {
namespace {

/// The child's standard input. We keep the reading end open too: a write then never raises SIGPIPE, which a library
/// may not ignore on its user's behalf, and FIONREAD tells how much the child has yet to read.
class Feeder {
 public:
  Feeder() : pipe_(make_pipe()) { pipe_.writer.make_nonblocking(); }

  int child_end() const { return pipe_.reader.get(); }
  bool delivered() const { return sent_ == feed_.bytes.size(); }
  bool at_cut() const { return !feed_.cuts.empty() && sent_ == feed_.cuts.front(); }

  /// The descriptor to poll for room, or -1.
  int blocked_end() const { return sent_ < feed_.bytes.size() && !at_cut() ? pipe_.writer.get() : -1; }

  void start(Feed feed) {
    feed_ = feed;
    sent_ = 0;
    advance();
  }

  /// Writes what it can without waiting, and returns whether that was anything.
  bool advance() {
    if (!pipe_.writer.is_open()) return false;
    if (at_cut() && is_drained()) feed_.cuts = feed_.cuts.subspan(1);
    const std::size_t end =
        std::min<std::size_t>(feed_.cuts.empty() ? SIZE_MAX : feed_.cuts.front(), feed_.bytes.size());
    const ssize_t wrote = sent_ < end ? write(pipe_.writer.get(), &feed_.bytes[sent_], end - sent_) : 0;
    if (wrote > 0) sent_ += static_cast<std::size_t>(wrote);
    if (sent_ == feed_.bytes.size()) {
      feed_.cuts = {};
      if (feed_.then_close) pipe_.writer.close();
    }
    return wrote > 0;
  }

 private:
  bool is_drained() const {
    int unread = 0;
    return ioctl(pipe_.reader.get(), FIONREAD, &unread) != 0 || unread == 0;
  }

  Pipe pipe_;
  Feed feed_;
  std::size_t sent_ = 0;
};

/// One of the child's output streams.
struct Collector {
  Pipe pipe = make_pipe();
  std::string bytes;
  bool flooded = false;
  std::uint64_t likely_size = 0;  ///< If it prints much. Growing by steps would copy it, and touch twice the memory.

  /// Reads once, and returns whether there was anything.
  bool collect(std::uint64_t cap) {
    if (!pipe.reader.is_open() || flooded) return false;
    std::array<char, 1 << 16> block;
    const ssize_t got = read(pipe.reader.get(), block.data(), block.size());
    if (got == 0) pipe.reader.close();
    if (got <= 0) return false;
    const std::uint64_t room = cap - bytes.size();
    flooded = static_cast<std::uint64_t>(got) > room;
    if (bytes.size() >= block.size()) bytes.reserve(std::min(likely_size, cap));
    bytes.append(block.data(), flooded ? room : static_cast<std::size_t>(got));
    return true;
  }
};

/// A child's process group, which dies with this object, and the strays that die with it.
class Group {
 public:
  Group(pid_t leader, const std::array<int, 2>& outputs, bool is_long_lived)
      : leader_(leader), is_long_lived_(is_long_lived), strays_(leader, outputs) {}
  ~Group() { end(); }
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  void ask_to_end() {
    if (leader_ == 0) return;
    strays_.find(Strays::Daemons::included);
    kill(-leader_, SIGTERM);
    strays_.ask_to_end();
  }
  pid_t leader() const { return leader_; }
  void note_exit() { has_exited_ = true; }
  int watch_exit() { return watch_.emplace(leader_).descriptor(); }

  /// Kills before it reaps: until then, the leader's id cannot be given to another process. Returns the wait status.
  int end() {
    if (leader_ == 0) return status_;
    find_strays();
    kill(-leader_, SIGKILL);
    kill(leader_, SIGKILL);  // It may have moved to another group.
    strays_.kill();
    watch_.reset();
    while (waitpid(leader_, &status_, 0) < 0 && errno == EINTR) {
    }
    leader_ = 0;
    return status_;
  }

 private:
  /// What a command leaves when it exits may be meant for later runs, and a daemon of a long-lived program may serve
  /// other jobs. Those are left to the end of the whole run.
  void find_strays() noexcept {
    if (has_exited_ && !is_long_lived_) return;
    try {
      strays_.find(is_long_lived_ ? Strays::Daemons::spared : Strays::Daemons::included);
    } catch (const std::bad_alloc&) {
      return;  // The group must die all the same.
    }
  }

  pid_t leader_;
  bool is_long_lived_;
  bool has_exited_ = false;
  Strays strays_;
  int status_ = 0;
  std::optional<ExitWatch> watch_;
};

}  // namespace

class Process::State {
 public:
  State(const Launch& launch, Feed first)
      : cap_(launch.max_bytes),
        stop_(launch.stop),
        group_(start(launch, first), {output.pipe.reader.get(), errors.pipe.reader.get()}, !first.then_close) {
    exit_ = group_.watch_exit();
    for (Collector* stream : {&output, &errors}) {
      stream->pipe.writer.close();
      stream->pipe.reader.make_nonblocking();
    }
  }

  void send(Feed feed) {
    output.likely_size = feed.bytes.size();
    input.start(feed);
  }

  Event wait(Clock::time_point deadline) {
    while (true) {
      const Ready ready = poll_once(input.at_cut() ? back_off() : milliseconds_until(deadline));
      if ((ready.room || input.at_cut()) && input.advance()) idle_rounds_ = 0;
      const bool more_output = ready.output && output.collect(cap_);
      if (ready.errors) errors.collect(cap_);
      if (output.flooded || errors.flooded) return Event::flooded;
      if (ready.exit) {
        group_.note_exit();
        return Event::exited;
      }
      if (more_output) return Event::output;
      if (Clock::now() >= deadline) return Event::timed_out;
    }
  }

  int id() const { return group_.leader(); }
  void ask_to_end() { group_.ask_to_end(); }

  Exit finish() {
    const Exit ending = exit_of(group_.end());
    // What the child wrote is in the pipes by now. Their end may never come: a process outside the group can hold it.
    while (output.collect(cap_) || errors.collect(cap_)) {
    }
    return {ending.is_signalled, ending.code, std::move(output.bytes), std::move(errors.bytes),
            output.flooded || errors.flooded};
  }

  Feeder input;
  Collector output;
  Collector errors;

 private:
  struct Ready {
    bool output;
    bool errors;
    bool exit;
    bool room;
  };

  Ready poll_once(int milliseconds) const {
    std::array<pollfd, 5> watched{{{output.pipe.reader.get(), POLLIN, 0},
                                   {errors.pipe.reader.get(), POLLIN, 0},
                                   {exit_, POLLIN, 0},
                                   {input.blocked_end(), POLLOUT, 0},
                                   {stop_ != nullptr ? static_cast<int>(stop_->native_handle()) : -1, POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), milliseconds) < 0 && errno != EINTR)
      fail_with_errno("wait for the program");
    if (stop_ != nullptr && stop_->requested()) throw Stopped();
    return {watched[0].revents != 0, watched[1].revents != 0, watched[2].revents != 0, watched[3].revents != 0};
  }

  pid_t start(const Launch& launch, Feed first) {
    if (launch.stop != nullptr && launch.stop->requested()) throw Stopped();
    send(first);
    const Collector& second = launch.joins_streams ? output : errors;
    return spawn(launch, {input.child_end(), output.pipe.writer.get(), second.pipe.writer.get()});
  }

  /// No event says that a pipe has drained, so we look again: soon while the program reads, then every millisecond.
  int back_off() {
    if (++idle_rounds_ > 8) return 1;
    std::this_thread::sleep_for(std::chrono::microseconds(20 * idle_rounds_));
    return 0;
  }

  std::uint64_t cap_;
  const Stop* stop_;
  Group group_;
  int exit_ = -1;
  std::int64_t idle_rounds_ = 0;
};

Process::Process(const Launch& launch, Feed first) : state_(std::make_unique<State>(launch, first)) {}
Process::~Process() = default;
void Process::send(Feed feed) { state_->send(feed); }
int Process::id() const { return state_->id(); }
bool Process::delivered() const { return state_->input.delivered(); }
void Process::ask_to_end() { state_->ask_to_end(); }
Process::Event Process::wait(Clock::time_point deadline) { return state_->wait(deadline); }
std::string& Process::output() { return state_->output.bytes; }
std::string& Process::errors() { return state_->errors.bytes; }
Exit Process::finish() { return state_->finish(); }

}  // namespace jostle::os

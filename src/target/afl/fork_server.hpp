#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "os/posix/channel.hpp"
#include "os/process.hpp"
#include "target/afl/handshake.hpp"
#include "target/reply.hpp"

namespace jostle::target::afl {

/// An instrumented program that waits before `main`, or at `__AFL_INIT()`, and runs from there whenever it is told to.
class ForkServer {
 public:
  /// Throws Error if it has not shaken hands within the time.
  ForkServer(os::Launch launch, Seconds time);

  const Offer& offer() const { return offer_; }

  /// Has it run on the input that is in place. There is no reply if the server itself has ended.
  std::optional<Reply> run(Seconds timeout);

  /// It is not after it has ended, or a run had to be killed.
  bool is_ready() const { return is_ready_; }

  /// Whether the last run's process waits in `__AFL_LOOP()` for the next.
  bool is_looping() const { return looping_process_ > 0; }

  /// Has it run on the cores of this thread.
  void share_cores() const;

 private:
  using Event = os::Process::Event;

  void send(std::uint32_t word) const;

  /// Returns Event::output once so many bytes have been received.
  Event await(std::size_t size, os::Clock::time_point deadline);
  Event collect_streams();
  std::string receive(std::size_t size, os::Clock::time_point deadline);

  os::Channel channel_;
  os::Process process_;
  std::string received_;
  Offer offer_;
  std::string first_output_;  ///< What it wrote before it began to serve, as every plain run does.
  std::string first_errors_;
  bool is_ready_ = true;
  int looping_process_ = 0;
};

}  // namespace jostle::target::afl

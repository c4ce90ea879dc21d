#include "target/afl/fork_server.hpp"

#include <array>
#include <bit>
#include <chrono>
#include <cstring>
#include <utility>

#include "base/format.hpp"
#include "os/posix/affinity.hpp"
#include "os/posix/wait_status.hpp"
#include "target/process/run.hpp"

namespace jostle::target::afl {
namespace {

constexpr int control_descriptor = 198;

/// What the server sends for each run.
struct Answer {
  std::int32_t process;
  std::int32_t status;
};

os::Launch with_channel(os::Launch launch, const os::Channel& channel) {
  for (const os::SharedDescriptor& end : channel.child_ends()) launch.descriptors.push_back(end);
  return launch;
}

}  // namespace

ForkServer::ForkServer(os::Launch launch, Seconds time)
    : channel_(control_descriptor), process_(with_channel(std::move(launch), channel_), {.then_close = false}) {
  const os::Clock::time_point deadline = os::deadline_after(time);
  offer_ = shake_hands({.send = [&](std::uint32_t word) { send(word); },
                        .receive = [&](std::size_t size) { return receive(size, deadline); }});
  collect_streams();
  first_output_ = process_.output();
  first_errors_ = process_.errors();
}

void ForkServer::share_cores() const {
  os::share_cores_with(process_.id());
  if (is_looping()) os::share_cores_with(looping_process_);
}

void ForkServer::send(std::uint32_t word) const {
  const auto bytes = std::bit_cast<std::array<char, sizeof word>>(word);
  channel_.send({bytes.data(), bytes.size()});
}

std::string ForkServer::receive(std::size_t size, os::Clock::time_point deadline) {
  const Event event = await(size, deadline);
  if (event == Event::exited) fail("it ended with {}", describe_failure(reply_of(process_.finish())));
  if (event != Event::output) fail("it did not answer");
  std::string bytes = received_.substr(0, size);
  received_.erase(0, size);
  return bytes;
}

/// Takes what is in the pipes, without waiting.
ForkServer::Event ForkServer::collect_streams() {
  constexpr std::size_t one_read = 1U << 16;
  while (true) {
    const std::size_t before = process_.output().size() + process_.errors().size();
    const Event event = process_.wait({});
    if (event == Event::exited || event == Event::flooded) return event;
    if (process_.output().size() + process_.errors().size() - before < one_read) return Event::output;
  }
}

// The streams are read only when a run takes long, so that a usual one does not wake us with each write.
ForkServer::Event ForkServer::await(std::size_t size, os::Clock::time_point deadline) {
  std::chrono::milliseconds wait(5);
  while (received_.size() < size) {
    if (channel_.receive(received_, wait)) continue;
    if (const Event event = collect_streams(); event != Event::output) return event;
    if (os::Clock::now() >= deadline) return Event::timed_out;
    wait = std::chrono::milliseconds(1);
  }
  return Event::output;
}

std::optional<Reply> ForkServer::run(Seconds timeout) {
  const os::Clock::time_point start = os::Clock::now();
  send(0);
  Answer answer{};
  Event event = await(sizeof answer, start + std::chrono::duration_cast<os::Clock::duration>(timeout));
  if (event == Event::output) event = collect_streams();
  is_ready_ = event == Event::output;
  if (event == Event::exited) return std::nullopt;

  Reply reply;
  if (is_ready_) {
    std::memcpy(&answer, received_.data(), sizeof answer);
    received_.erase(0, sizeof answer);
    looping_process_ = os::is_stopped(answer.status) ? answer.process : 0;
    if (!is_looping()) reply = reply_of(os::exit_of(answer.status));
    reply.output = std::exchange(process_.output(), first_output_);
    reply.errors = std::exchange(process_.errors(), first_errors_);
  } else {
    // With the server goes all that the run has started.
    reply = reply_of(process_.finish());
    if (event == Event::timed_out) reply.ending = Ending::timed_out;
  }
  reply.duration = os::Clock::now() - start;
  return reply;
}

}  // namespace jostle::target::afl

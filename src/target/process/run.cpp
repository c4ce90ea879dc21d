#include "target/process/run.hpp"

namespace jostle::target {

Reply reply_of(os::Exit exit) {
  const Ending ending = exit.is_signalled ? Ending::signalled : Ending::exited;
  return {exit.has_flooded ? Ending::flooded : ending, exit.code, std::move(exit.output), std::move(exit.errors)};
}

Reply run_process(const os::Launch& launch, os::Feed feed, Seconds timeout) {
  using Event = os::Process::Event;
  const os::Clock::time_point start = os::Clock::now();
  const os::Clock::time_point deadline = os::deadline_after(timeout);
  os::Process process(launch, feed);
  Event event = process.wait(deadline);
  while (event == Event::output) event = os::Clock::now() < deadline ? process.wait(deadline) : Event::timed_out;
  Reply reply = reply_of(process.finish());
  if (event == Event::timed_out) reply.ending = Ending::timed_out;
  reply.duration = os::Clock::now() - start;
  return reply;
}

}  // namespace jostle::target

// What is the same on every system. posix/ and windows/ implement the class.
#include "target/process.hpp"

#include <algorithm>

namespace jostle::target {

int milliseconds_until(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  return static_cast<int>(std::clamp<std::int64_t>(left, 0, 60'000));
}

Reply run_process(const Launch& launch, Feed feed, Seconds timeout) {
  const Clock::time_point start = Clock::now();
  const Clock::time_point deadline = deadline_after(timeout);
  Process process(launch, feed);
  Process::Event event = process.wait(deadline);
  while (event == Process::Event::output)
    event = Clock::now() < deadline ? process.wait(deadline) : Process::Event::timed_out;
  Reply reply = process.finish();
  if (event == Process::Event::timed_out) reply.ending = Ending::timed_out;
  reply.duration = Clock::now() - start;
  return reply;
}

}  // namespace jostle::target

#include "oracle/slow.hpp"

#include <cmath>

#include "base/format.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {
namespace {

/// About what the smallest case of an extreme size adds.
constexpr std::size_t bytes_that_are_a_size = 256;

/// A start varies less than the work on a case may.
constexpr double room_for_a_start = 1.5;
constexpr double room_for_work = 10;
constexpr double seconds_for_any_case = 1;
constexpr double seconds_for_a_mebibyte = 5;

Seconds time_allowed(const Baseline& baseline, const Trial& trial, bool includes_start) {
  const double mebibytes = static_cast<double>(trial.input.bytes.size()) / (1 << 20);
  const Seconds work = baseline.warm_time.value_or(baseline.reply.duration);
  const Seconds start = includes_start ? baseline.reply.duration - work : Seconds(0);
  return Seconds(seconds_for_any_case + (seconds_for_a_mebibyte * mebibytes)) + (room_for_work * work) +
         (room_for_a_start * start);
}

}  // namespace

Seconds time_in_proportion(const Baseline& baseline, const Trial& trial) { return time_allowed(baseline, trial, true); }

std::string describe_slowness(const Baseline& baseline, const target::Reply& reply) {
  const bool has_ended = reply.ending != target::Ending::timed_out && reply.ending != target::Ending::silent;
  const Seconds usual = baseline.reply.duration;
  return formatted("it takes {}{:.1f} s, and the fixture {:.3f} s", has_ended ? "" : "more than ",
                   reply.duration.count(), (reply.includes_start ? usual : baseline.warm_time.value_or(usual)).count());
}

std::optional<Evidence> slow(const Observation& seen) {
  const target::Reply& reply = seen.reply();
  const Seconds allowed = time_allowed(seen.baseline, seen.trial, reply.includes_start);
  // A stream that says nothing has been waited for. But one that was seen to answer late seems silent in less time.
  if (reply.ending == target::Ending::silent && seen.trial.expectation.hint != Hint::slow) return std::nullopt;
  if (reply.ending != target::Ending::timed_out && reply.duration <= allowed) return std::nullopt;
  const bool is_large = seen.trial.input.bytes.size() >= seen.baseline.input.bytes.size() + bytes_that_are_a_size;
  return Evidence{.detail = describe_slowness(seen.baseline, reply),
                  .rule = is_large ? "--fail-on hint" : formatted("--timeout {}", std::floor(allowed.count()))};
}

}  // namespace jostle::oracle

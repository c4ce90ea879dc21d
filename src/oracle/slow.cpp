#include "oracle/slow.hpp"

#include <cmath>

#include "base/format.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {
namespace {

/// About what the smallest case of an extreme size adds.
constexpr std::size_t bytes_that_are_a_size = 256;

}  // namespace

Seconds time_in_proportion(const Baseline& baseline, const Trial& trial) {
  const double mebibytes = static_cast<double>(trial.input.bytes.size()) / (1 << 20);
  return Seconds(1 + (5 * mebibytes)) + (10 * baseline.reply.duration);
}

std::optional<Evidence> slow(const Observation& seen) {
  const target::Reply& reply = seen.reply();
  const Seconds allowed = time_in_proportion(seen.baseline, seen.trial);
  // A stream that says nothing has been waited for.
  if (reply.ending == target::Ending::silent) return std::nullopt;
  if (reply.ending != target::Ending::timed_out && reply.duration <= allowed) return std::nullopt;
  const bool is_large = seen.trial.input.bytes.size() >= seen.baseline.input.bytes.size() + bytes_that_are_a_size;
  return Evidence{.detail = formatted("it takes more than {:.1f} s, and the fixture {:.3f} s",
                                      std::min(allowed, reply.duration).count(), seen.baseline.reply.duration.count()),
                  .rule = is_large ? "--fail-on hint" : formatted("--timeout {}", std::floor(allowed.count()))};
}

}  // namespace jostle::oracle

#pragma once

#include <cstdint>
#include <memory>

#include "base/coverage.hpp"

namespace jostle::target {

/// Tells which edges a function takes on this thread, if the program was built with SanitizerCoverage.
class Watcher {
 public:
  virtual ~Watcher() = default;

  /// As little as can be runs between these two, since the program's copy of a template may serve us too.
  virtual void start() = 0;
  virtual std::shared_ptr<const Coverage> finish(Watch watch) = 0;

  virtual void forget() = 0;
};

enum class Instrumentation : std::uint8_t {
  none,
  callbacks,  ///< `trace-pc`.
  counters,   ///< `inline-8bit-counters`, as libFuzzer has them. All threads share these.
};

Instrumentation own_instrumentation();

/// Null if there is none.
std::unique_ptr<Watcher> make_watcher();

}  // namespace jostle::target

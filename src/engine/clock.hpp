#pragma once

#include "base/quantity.hpp"

namespace jostle::engine {

/// The engine reads the time only here, so that a test can make it pass.
class Clock {
 public:
  virtual ~Clock() = default;

  /// Since some fixed moment. Threads call it at once.
  virtual Seconds now() const = 0;
};

const Clock& steady_clock();

}  // namespace jostle::engine

#pragma once

#include <algorithm>
#include <utility>

#include "os/process.hpp"
#include "target/header.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// How long the work around a case may take, such as a reset or a server's start.
inline Seconds setup_time(Seconds timeout) { return std::max(3 * timeout, Seconds(5)); }

/// The `--reset` command, if there is one. Each executor runs it before a request, and again if it repeats that.
class Reset {
 public:
  Reset(os::Launch launch, Headers headers) : launch_(std::move(launch)), headers_(std::move(headers)) {}

  bool is_set() const { return !launch_.command.empty(); }

  /// Throws Error if the command fails: no later result could be trusted.
  void run(Seconds timeout) const;

  /// State that is shared allows only one job.
  Traits limit(Traits traits) const;

 private:
  os::Launch launch_;
  Headers headers_;
};

}  // namespace jostle::target

#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "os/process.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// How long the work around a case may take, such as a reset or a server's start.
inline Seconds setup_time(Seconds timeout) { return std::max(3 * timeout, Seconds(5)); }

/// The `--reset` command, if there is one.
class Reset {
 public:
  explicit Reset(os::Launch launch) : launch_(std::move(launch)) {}

  bool is_set() const { return !launch_.command.empty(); }

  /// Throws Error if the command fails: no later result could be trusted.
  void run(Seconds timeout) const;

  /// State that is shared allows only one job.
  Traits limit(Traits traits) const;

 private:
  os::Launch launch_;
};

/// The target, with the reset before every request. Streams and servers, which may repeat a request, do it themselves.
std::unique_ptr<Target> with_reset(std::unique_ptr<Target> target, const Reset& reset);

}  // namespace jostle::target

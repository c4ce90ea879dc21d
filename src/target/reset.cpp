#include "target/reset.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "target/process/run.hpp"

namespace jostle::target {

void Reset::run(Seconds timeout) const {
  if (!is_set()) return;
  const Reply reply = run_process(launch_, {}, setup_time(timeout));
  if (reply.succeeded()) return;
  fail("--reset {} failed: {}", shell_line(headers_.masked(launch_.command)),
       describe_failure(headers_.masked(reply, {})));
}

Traits Reset::limit(Traits traits) const {
  if (is_set()) traits.default_jobs = traits.most_jobs = 1;
  return traits;
}

}  // namespace jostle::target

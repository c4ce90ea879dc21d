#include "oracle/reader.hpp"

#include "target/rpc.hpp"

namespace jostle::oracle {

void Reader::calibrate(const target::Reply& to_malformed_text, bool is_stream) {
  refusals_.calibrate(to_malformed_text);
  outlives_refusals_ =
      is_stream && (to_malformed_text.succeeded() || to_malformed_text.ending == target::Ending::silent);
}

bool Reader::is_success(const target::Reply& reply) const {
  return reply.succeeded() && !refusals_.says_no(reply) && !refusals_.crash_in(reply);
}

bool Reader::is_acceptance(const Baseline& baseline, const target::Reply& reply) const {
  if (!is_success(reply)) return false;
  const std::size_t errors = target::count_rpc_errors(reply.output);
  return errors == 0 || errors <= target::count_rpc_errors(baseline.reply.output);
}

}  // namespace jostle::oracle

#include "oracle/reader.hpp"

#include "target/rpc.hpp"

namespace jostle::oracle {

void Reader::calibrate(const target::Reply& to_malformed_text, bool is_stream) {
  refusals_.calibrate(to_malformed_text);
  outlives_refusals_ = is_stream && to_malformed_text.leaves_it_running();
}

bool Reader::is_success(const target::Reply& reply) const {
  return reply.succeeded() && !refusals_.says_no(reply) && !refusals_.crash_in(reply);
}

bool Reader::is_acceptance(const Baseline& baseline, const target::Reply& reply) const {
  return is_success(reply) && !target::holds_new_error(reply.output, baseline.reply.output);
}

}  // namespace jostle::oracle

#pragma once

#include <cstdint>
#include <vector>

#include "crash/crash.hpp"
#include "oracle/verdict.hpp"

namespace jostle::oracle {

/// Decides what replies mean. It runs nothing.
class Judge {
 public:
  Judge(const compare::Rules& rules, const crash::CrashRules& crashes, std::uint64_t max_bytes)
      : comparison_(rules), refusals_(crashes), max_bytes_(max_bytes), has_crash_rules_(!crashes.crash_on.empty()) {}

  const compare::Comparison& comparison() const { return comparison_; }
  void calibrate(const target::Reply& to_malformed_text, bool is_stream);

  /// Success, with nothing in the reply that says otherwise, such as a sanitizer's report.
  bool accepts(const target::Reply& reply) const;

  Verdict judge(const Baseline& baseline, std::size_t input_size, Expectation expectation,
                std::vector<target::Reply> replies) const;

 private:
  bool takes(const Baseline& baseline, const target::Reply& reply) const;
  void judge_failure(Verdict& verdict, std::size_t input_size, Expectation expectation) const;
  void judge_success(Verdict& verdict, const Baseline& baseline, Expectation expectation) const;
  void judge_agreement(Verdict& verdict, const Baseline& baseline) const;

  compare::Comparison comparison_;
  crash::Refusals refusals_;
  std::uint64_t max_bytes_;
  bool has_crash_rules_;
  bool outlives_refusals_ = false;
};

}  // namespace jostle::oracle

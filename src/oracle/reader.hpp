#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "crash/crash.hpp"
#include "oracle/trial.hpp"
#include "schema/choice.hpp"

namespace jostle::oracle {

/// How one program's replies are to be read: by the user's rules, and by how it was seen to refuse.
/// Once it is calibrated, it is safe to use from several threads.
class Reader {
 public:
  /// Throws Error, naming the flag, for a bad rule.
  Reader(const compare::Rules& rules, const crash::CrashRules& crashes, std::uint64_t max_bytes,
         schema::Choice schemas = {})
      : comparison_(rules),
        read_back_comparison_({.ignore = rules.ignore_in_read_back, .tolerance = rules.tolerance}),
        refusals_(crashes),
        schemas_(std::move(schemas)),
        output_kind_(rules.output),
        max_bytes_(max_bytes),
        has_crash_rules_(!crashes.crash_on.empty()) {}

  void calibrate(const target::Reply& to_malformed_text, bool is_stream);

  /// For a program that turns out not to print JSON. No rule about the output must have been given.
  void read_output_as_text() {
    comparison_ = compare::Comparison({.output = compare::OutputKind::text});
    has_found_text_ = true;
  }
  bool has_found_text() const { return has_found_text_; }

  const compare::Comparison& comparison() const { return comparison_; }
  const compare::Comparison& read_back_comparison() const { return read_back_comparison_; }
  const crash::Refusals& refusals() const { return refusals_; }
  const schema::Choice& schemas() const { return schemas_; }
  compare::OutputKind output_kind() const { return output_kind_; }
  std::uint64_t max_bytes() const { return max_bytes_; }

  /// Success, with nothing in the reply that says otherwise, such as a sanitizer's report.
  bool is_success(const target::Reply& reply) const;

  /// The same, but a JSON-RPC error or a failed tool is a refusal, unless the baseline gets the same.
  bool is_acceptance(const Baseline& baseline, const target::Reply& reply) const;

  /// Whether it lets its parser's exception end it, and the user has not said what a crash is.
  bool catches_nothing() const { return refusals_.refuses_by_exception() && !has_crash_rules_; }

  /// Whether it is a stream that goes on after malformed text.
  bool outlives_refusals() const { return outlives_refusals_; }

 private:
  compare::Comparison comparison_;
  compare::Comparison read_back_comparison_;
  crash::Refusals refusals_;
  schema::Choice schemas_;
  compare::OutputKind output_kind_;
  std::uint64_t max_bytes_;
  bool has_crash_rules_;
  bool outlives_refusals_ = false;
  bool has_found_text_ = false;
};

}  // namespace jostle::oracle

// A value that the program repeats comes back wrong.
#include "oracle/altered.hpp"

#include <memory>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "compare/echo.hpp"
#include "oracle/later.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {
namespace {

std::shared_ptr<const compare::Echoes> echoes_in(const target::Reply& reply, const Baseline& baseline,
                                                 const compare::Comparison& comparison) {
  auto echoes = std::make_shared<const compare::Echoes>(baseline.input.bytes, reply.output, comparison);
  return echoes->empty() ? nullptr : std::move(echoes);
}

/// Those of the reply in which the value has come back altered.
const compare::Echoes* echoes_for(const Baseline& baseline, const Verdict& hint) {
  return (hint.operation.empty() ? baseline.echoes : baseline.read_back_echoes).get();
}

std::optional<compare::ChangedValue> echoed_change(const compare::Echoes* echoes, const Trial& trial) {
  return echoes != nullptr ? echoes->change_in(trial.input.bytes) : std::nullopt;
}

std::optional<Evidence> altered_in(const target::Reply& reply, const compare::Echoes* echoes, const Trial& trial) {
  if (reply.needs_no_output()) return std::nullopt;
  const std::optional<compare::ChangedValue> change = echoed_change(echoes, trial);
  if (!change) return std::nullopt;
  std::optional<compare::AlteredValue> value = trial.expectation.keeps ? echoes->difference_in(*change, reply.output)
                                                                       : echoes->mistake_in(*change, reply.output);
  if (!value) return std::nullopt;
  return Evidence{.mismatch = std::move(value->mismatch),
                  .detail = std::string(compare::detail_of(value->alteration)),
                  .rule = "--keeps " + shell_word(echoes->shape_of(*change)),
                  .operation = reply.operation};
}

}  // namespace

void learn_echoes(Baseline& baseline, const Reader& reader) {
  baseline.echoes = echoes_in(baseline.reply, baseline, reader.comparison());
  if (const target::Reply* const read_back = read_back_in(baseline.reply))
    baseline.read_back_echoes = echoes_in(*read_back, baseline, reader.read_back_comparison());
}

bool is_repeated(const Baseline& baseline, json::TokenId id) {
  return (baseline.echoes && baseline.echoes->is_repeated(id)) ||
         (baseline.read_back_echoes && baseline.read_back_echoes->is_repeated(id));
}

std::optional<Evidence> altered(const Observation& seen) {
  if (!seen.accepted || !seen.trial.expectation.valid_output) return std::nullopt;
  std::optional<Evidence> evidence = altered_in(seen.reply(), seen.baseline.echoes.get(), seen.trial);
  const target::Reply* const read_back = evidence ? nullptr : read_back_in(seen.reply());
  return read_back == nullptr ? evidence : altered_in(*read_back, seen.baseline.read_back_echoes.get(), seen.trial);
}

std::optional<Trial> control_for(const Baseline& baseline, const Trial& altered, const Verdict& hint) {
  const compare::Echoes* const echoes = echoes_for(baseline, hint);
  const std::optional<compare::ChangedValue> change = echoed_change(echoes, altered);
  if (!change || altered.expectation.keeps) return std::nullopt;
  std::optional<std::string> input = echoes->control_for(*change, compare::alteration_with(hint.detail));
  if (!input) return std::nullopt;
  return Trial{json::Input{std::move(*input)}, Expectation{.valid_output = true}, altered.before};
}

bool shows_echo(const Baseline& baseline, const Trial& control, const Verdict& hint, const target::Reply& reply) {
  const compare::Echoes* const echoes = echoes_for(baseline, hint);
  const target::Reply* const shown = hint.operation.empty() ? &reply : read_back_in(reply);
  const std::optional<compare::ChangedValue> change = echoed_change(echoes, control);
  return change && shown != nullptr && shown->succeeded() && echoes->follows(*change, shown->output);
}

}  // namespace jostle::oracle

// A value that the program repeats comes back wrong.
#include "oracle/altered.hpp"

#include "base/text.hpp"
#include "compare/echo.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {
namespace {

std::optional<compare::ChangedValue> echoed_change(const Baseline& baseline, const Trial& trial) {
  return baseline.echoes ? baseline.echoes->change_in(trial.input.bytes) : std::nullopt;
}

}  // namespace

void learn_echoes(Baseline& baseline, const Reader& reader) {
  auto echoes =
      std::make_shared<const compare::Echoes>(baseline.input.bytes, baseline.reply.output, reader.comparison());
  baseline.echoes = echoes->empty() ? nullptr : std::move(echoes);
}

bool is_repeated(const Baseline& baseline, json::TokenId id) {
  return baseline.echoes && baseline.echoes->is_repeated(id);
}

std::optional<Evidence> altered(const Observation& seen) {
  const Expectation& expected = seen.trial.expectation;
  if (!seen.accepted || !expected.valid_output || seen.reply().needs_no_output()) return std::nullopt;
  const std::optional<compare::ChangedValue> change = echoed_change(seen.baseline, seen.trial);
  if (!change) return std::nullopt;
  const compare::Echoes& echoes = *seen.baseline.echoes;
  const std::string& output = seen.reply().output;
  std::optional<compare::AlteredValue> value =
      expected.keeps ? echoes.difference_in(*change, output) : echoes.mistake_in(*change, output);
  if (!value) return std::nullopt;
  return Evidence{.mismatch = std::move(value->mismatch),
                  .detail = std::string(compare::detail_of(value->alteration)),
                  .rule = "--keeps " + shell_word(echoes.shape_of(*change))};
}

std::optional<Trial> control_for(const Baseline& baseline, const Trial& altered, std::string_view detail) {
  const std::optional<compare::ChangedValue> change = echoed_change(baseline, altered);
  if (!change || altered.expectation.keeps) return std::nullopt;
  std::optional<std::string> input = baseline.echoes->control_for(*change, compare::alteration_with(detail));
  if (!input) return std::nullopt;
  return Trial{json::Input{std::move(*input)}, Expectation{.valid_output = true}, altered.before};
}

bool shows_echo(const Baseline& baseline, const Trial& control, const target::Reply& reply) {
  const std::optional<compare::ChangedValue> change = echoed_change(baseline, control);
  return change && reply.succeeded() && baseline.echoes->follows(*change, reply.output);
}

}  // namespace jostle::oracle

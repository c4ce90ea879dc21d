#include "fuzz/cause.hpp"

#include "base/format.hpp"

namespace jostle::fuzzing {
namespace {

using oracle::Outcome;

std::string_view wide_kind_of(const json::Document& document, const mutate::Mutation& mutation) {
  const mutate::Mutagen& mutagen = *mutation.mutagen;
  if (mutagen.action == mutate::Action::add) return "add-member";
  if (mutagen.sizes && mutagen.sizes->everyday == 0) return "deep-arrays";
  if (mutagen.validity() == mutate::Validity::malformed) return "malformed";
  return mutate::retypes(document, mutation) && mutation.value() != "null" ? "wrong type" : "";
}

}  // namespace

InputKind kind_of_mutation(const json::Document& document, const mutate::Mutation& mutation, Outcome outcome) {
  if (outcome == Outcome::invalid_output) return {mutation.mutagen->set};
  return {mutation.mutagen->name, wide_kind_of(document, mutation)};
}

engine::Cause keyed_cause(const oracle::Verdict& verdict, oracle::Expectation expected, InputKind kind) {
  const auto key = [&](std::string_view rest) { return formatted("fuzz {} {}", verdict.outcome.name, rest); };
  if (!verdict.schema_rule.empty()) return {.key = key(formatted("schema {}", verdict.schema_rule))};
  if (traits_of(verdict.outcome).grouping != oracle::Grouping::by_input) {
    const bool breaks_promise = verdict.outcome == Outcome::altered && expected.keeps;
    return {.key = key(verdict.signature()) + (breaks_promise ? ", against --keeps" : "")};
  }
  const std::string_view wide = verdict.cause.empty() ? kind.wide : verdict.cause;
  if (wide.empty() || wide == kind.narrow) return {.key = key(kind.narrow)};
  return {.key = key(wide), .former_key = key(kind.narrow)};
}

}  // namespace jostle::fuzzing

#include "oracle/conformity.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "learn/difference.hpp"
#include "schema/lookup.hpp"

namespace jostle::oracle {
namespace {

using Kind = schema::Standing::Kind;

/// Only what the case has broken counts against the program, and --minimize may try a baseline that is not valid.
std::optional<schema::Standing> accepted_as(Kind kind, const Observation& seen) {
  const schema::Schema* const schema = seen.reader.schemas().input.get();
  if (!seen.accepted || !seen.trial.expectation.invalid_is_refused || schema == nullptr) return std::nullopt;
  const std::string& baseline = seen.baseline.input.bytes;
  schema::Standing standing = standing_of(*schema, seen.trial.input.bytes, baseline);
  if (standing.kind != kind || standing_of(*schema, baseline, baseline).kind != Kind::valid) return std::nullopt;
  return standing;
}

/// The rule that allows the one difference between the documents. Empty if there are more.
std::string rule_allowing(const schema::Schema& schema, const json::Document& baseline, const json::Document& input) {
  const std::vector<learn::Difference> differences = learn::differences(baseline, input);
  if (differences.size() != 1) return "";
  const learn::Difference& only = differences.front();
  if (only.kind != learn::Difference::Kind::removed) return rule_for(schema, {&input, only.theirs});
  return rule_for(schema,
                  baseline.is_member(only.ours) ? json::Value{&baseline, only.ours} : json::Value{&input, only.theirs});
}

}  // namespace

std::optional<Evidence> refused_though_valid(const Observation& seen) {
  const schema::Schema* const schema = seen.reader.schemas().input.get();
  if (seen.accepted || !seen.trial.expectation.valid_is_accepted || schema == nullptr) return std::nullopt;
  const std::optional<json::Document> input = json::try_parse(seen.trial.input.bytes).document;
  if (!input || !is_beyond_doubt(*schema, *input, seen.baseline.input.bytes)) return std::nullopt;
  const std::optional<json::Document> baseline = json::try_parse(seen.baseline.input.bytes).document;
  const std::string rule = baseline ? rule_allowing(*schema, *baseline, *input) : "";
  if (rule.empty()) return Evidence{.schema_rule = "several"};
  return Evidence{.detail = formatted("{} allows this", rule), .schema_rule = schema::without_folders(rule)};
}

std::optional<Evidence> accepted_though_invalid(const Observation& seen) {
  const std::optional<schema::Standing> standing = accepted_as(Kind::invalid, seen);
  if (!standing) return std::nullopt;
  const json::Document input = json::parse(seen.trial.input.bytes, "the input");
  const std::optional<json::TokenId> value = json::resolve(input, json::parse_pointer(standing->pointer));
  const bool is_null = value && input.kind(*value) == json::Kind::null;
  return Evidence{.cause = is_null ? "null is accepted" : "", .schema_rule = standing->rule_key()};
}

std::optional<Evidence> accepted_wrong_format(const Observation& seen) {
  const std::optional<schema::Standing> standing = accepted_as(Kind::wrong_format, seen);
  if (!standing) return std::nullopt;
  const auto nodes = schema::nodes_at(*seen.reader.schemas().input, json::parse_pointer(standing->pointer));
  const auto node = std::ranges::find_if(nodes, [](const schema::Node* some) { return !some->format.empty(); });
  return Evidence{.rule = "--fail-on hint",
                  .cause = node == nodes.end() ? "" : formatted("a wrong {} is accepted", (*node)->format),
                  .schema_rule = standing->rule_key()};
}

std::optional<schema::Standing> broken_output_rule(const Reader& reader, const compare::Result& result) {
  const schema::Schema* const schema = reader.schemas().output.get();
  if (schema == nullptr || !result.document) return std::nullopt;
  const json::Document& output = *result.document;
  const bool has_lines = reader.output_kind() == compare::OutputKind::jsonl;
  for (const json::TokenId id : has_lines ? output.children(json::root).to_vector() : std::vector{json::root}) {
    schema::Standing standing = standing_of(*schema, json::Value{&output, id});
    if (standing.kind == Kind::invalid) return standing;
  }
  return std::nullopt;
}

std::optional<Evidence> output_against_schema(const Observation& seen) {
  const auto standing = seen.result != nullptr ? broken_output_rule(seen.reader, *seen.result) : std::nullopt;
  if (!standing) return std::nullopt;
  return Evidence{.detail = formatted("the output {}", standing->describe()), .schema_rule = standing->rule_key()};
}

}  // namespace jostle::oracle

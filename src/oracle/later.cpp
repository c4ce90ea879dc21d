#include "oracle/later.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "schema/standing.hpp"

namespace jostle::oracle {
namespace {

/// `usual` is the same operation's reply after the baseline, if it gave one. What that breaks too is no case's doing.
std::optional<Evidence> flaw_in(const Reader& reader, const target::Reply& reply, const target::Reply* usual) {
  const schema::Schema* const schema = reader.schemas().of_reply(reply.operation, reply.code);
  if (schema == nullptr || reply.needs_no_output()) return std::nullopt;
  const std::optional<json::Document> before =
      usual != nullptr ? json::try_parse(usual->output).document : std::nullopt;
  const json::Parsed parsed = json::try_parse(reply.output);
  if (!parsed.document) {
    // A proxy or a framework may refuse in its own way.
    if (parsed.error.fault != json::Fault::syntax || !reply.succeeded() || (usual != nullptr && !before))
      return std::nullopt;
    return Evidence{.detail = formatted("the reply is not JSON: {}", parsed.error.cause),
                    .cause = "no JSON",
                    .operation = reply.operation};
  }
  const bool is_like_usual = before && usual->code == reply.code;
  const std::optional<schema::Standing> broken =
      schema::newly_broken_rule(*schema, *parsed.document, is_like_usual ? &*before : nullptr);
  if (!broken) return std::nullopt;
  return Evidence{.detail = formatted("the reply with status {} {}", reply.code, broken->describe()),
                  .schema_rule = broken->rule_key(),
                  .operation = reply.operation};
}

/// A service that takes such input and repeats it has one fault, and that is not in its reply.
bool has_taken_doubtful_input(const Observation& seen) {
  const schema::Schema* const schema = seen.reader.schemas().input.get();
  const std::string& input = seen.trial.input.bytes;
  if (!seen.accepted || schema == nullptr || input == seen.baseline.input.bytes) return false;
  const schema::Standing::Kind kind = standing_of(*schema, input).kind;
  return kind == schema::Standing::Kind::unclear ||
         (kind == schema::Standing::Kind::invalid && seen.trial.expectation.invalid_is_refused);
}

}  // namespace

const target::Reply* read_back_in(const target::Reply& reply) {
  const auto found = std::ranges::find_if(reply.later, [](const target::Reply& later) {
    return later.read_back != target::ReadBack::nothing && later.succeeded();
  });
  return found == reply.later.end() ? nullptr : &*found;
}

std::optional<Evidence> changed_in_read_back(const Observation& seen) {
  const target::Reply* const before = read_back_in(seen.baseline.reply);
  const target::Reply* const now = read_back_in(seen.reply());
  if (before == nullptr || now == nullptr || now->read_back != target::ReadBack::whole) return std::nullopt;
  const compare::Comparison& comparison = seen.reader.read_back_comparison();
  auto mismatch = comparison.compare(comparison.read(before->output), comparison.read(now->output));
  if (!mismatch) return std::nullopt;
  mismatch->settled_by.clear();  // No option reaches this reply.
  return Evidence{.mismatch = std::move(mismatch), .operation = now->operation};
}

std::optional<Evidence> reply_against_description(const Observation& seen) {
  if (seen.reader.schemas().replies.empty()) return std::nullopt;
  const target::Reply& usual = seen.baseline.reply;
  const bool has_usual = usual.ending != target::Ending::unsent;
  std::optional<Evidence> flaw = flaw_in(seen.reader, seen.reply(), has_usual ? &usual : nullptr);
  for (auto later = seen.reply().later.begin(); !flaw && later != seen.reply().later.end(); ++later) {
    const auto same = std::ranges::find(usual.later, later->operation, &target::Reply::operation);
    flaw = flaw_in(seen.reader, *later, same == usual.later.end() ? nullptr : &*same);
  }
  return flaw && has_taken_doubtful_input(seen) ? std::nullopt : flaw;
}

}  // namespace jostle::oracle

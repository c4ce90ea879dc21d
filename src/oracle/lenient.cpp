#include "oracle/oracle.hpp"

#include "base/words.hpp"
#include "json/parse.hpp"
#include "oracle/conformity.hpp"

namespace jostle::oracle {

namespace {

/// A program that reads any number of documents rightly takes none, and a second one if it does not ignore that.
bool reads_several_documents(const Observation& seen) {
  const std::string_view input = seen.trial.input.bytes;
  const std::string_view first = seen.baseline.input.bytes;
  if (trimmed(input).empty()) return trimmed(seen.reply().output).empty();
  return input.starts_with(first) && json::try_parse(std::string(input.substr(first.size()))).document &&
         seen.reply().output.size() > seen.baseline.reply.output.size();
}

}  // namespace

std::optional<Evidence> lenient(const Observation& seen) {
  if (!seen.trial.expectation.malformed) return accepted_wrong_format(seen);
  if (!seen.accepted || reads_several_documents(seen)) return std::nullopt;
  if (seen.reader.refusals().complains(seen.reply(), seen.baseline.reply)) return std::nullopt;
  return Evidence{.rule = "--must-reject malformed"};
}

}  // namespace jostle::oracle

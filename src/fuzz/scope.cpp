#include "fuzz/scope.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "mutate/catalogue.hpp"
#include "schema/compile.hpp"
#include "schema/selection.hpp"

namespace jostle::fuzzing {
namespace {

using mutate::Mutagen;
using mutate::Validity;

void add_promise(Scope& scope, const std::string& text) {
  const std::string kind = text.substr(0, text.find(':'));
  if (text == "malformed") {
    scope.rejects_malformed = true;
  } else if (text == "invalid") {
    scope.rejects_invalid = true;
  } else if (kind != text && (kind == "remove" || kind == "retype")) {
    scope.promises.push_back(
        {text, kind == "remove", json::pattern_for("--must-reject", text.substr(kind.size() + 1))});
  } else {
    fail("--must-reject: expected malformed, remove:PATTERN, retype:PATTERN or invalid, not {}", shell_word(text));
  }
}

void add_schema_rules(Scope& scope, const FuzzSettings& fuzzing, const finding::Setup& setup) {
  for (const schema::Schema* each : {setup.schemas.input.get(), setup.schemas.output.get()}) {
    // An operation's schema was not named by the user, and may well allow anything.
    const std::string lack = each != nullptr && !setup.is_for_service() ? lack_of_rules(*each) : "";
    if (!lack.empty()) fail("{}", lack);
  }
  for (const std::string& text : fuzzing.must_accept) {
    if (text != "valid") fail("--must-accept: expected valid, not {}", shell_word(text));
    scope.accepts_valid = true;
  }
  if (scope.accepts_valid || scope.rejects_invalid) {
    const std::string_view rule = scope.accepts_valid ? "--must-accept valid" : "--must-reject invalid";
    if (!setup.schemas.input) fail("{} needs --schema FILE", rule);
    if (scope.schema == nullptr) fail("{} needs the schema's cases, which --only and --skip call schema", rule);
  }
  scope.has_output_schema = setup.schemas.output != nullptr;
  const compare::OutputKind output = setup.rules.output;
  if (scope.has_output_schema && output != compare::OutputKind::json && output != compare::OutputKind::jsonl)
    fail("--output-schema needs --output json or jsonl");
  // What a service answers is held to its description, whatever members a case has.
  if (!setup.schemas.replies.empty()) scope.has_output_schema = true;
}

}  // namespace

bool Scope::adds_members() const { return std::ranges::count(mutagens, "add-member", &Mutagen::name) > 0; }

oracle::Expectation Scope::expectation(Validity validity, bool agreement) const {
  return {.valid_output = validity == Validity::valid,
          .refusal = validity == Validity::malformed && rejects_malformed,
          .agreement = agreement && (validity == Validity::valid || compares_invalid),
          .malformed = validity == Validity::malformed,
          .valid_is_accepted = accepts_valid && validity == Validity::valid,
          .invalid_is_refused = rejects_invalid && validity == Validity::valid};
}

oracle::Expectation Scope::expectation_for_new_members(bool agreement) const {
  oracle::Expectation expected = expectation(Validity::valid, agreement);
  expected.valid_output = has_output_schema;
  return expected;
}

Scope make_scope(const FuzzSettings& fuzzing, const engine::Settings& settings, bool one_line) {
  Scope scope{.generate = fuzzing.generate,
              .one_line = one_line,
              .compares_invalid = !settings.only.empty(),
              .ignores_unknown = fuzzing.ignores_unknown};
  for (const std::string& text : fuzzing.at) scope.at.push_back(json::pattern_for("--at", text));
  for (const std::string& text : fuzzing.except) scope.except.push_back(json::pattern_for("--except", text));
  for (const std::string& text : fuzzing.must_reject) add_promise(scope, text);
  for (const std::string& text : fuzzing.keeps) scope.keeps.push_back(json::pattern_for("--keeps", text));
  for (const std::string& text : fuzzing.pinned) scope.pinned.emplace_back(text);

  const bool passes_values = settings.setup.target.pass == target::Pass::value;
  if (passes_values && scope.rejects_malformed)
    fail("--must-reject malformed needs --pass text or bytes: a value is never malformed");
  // A program that reads a stream may rightly wait for the rest of a broken document.
  const bool only_whole_documents = one_line && !scope.rejects_malformed;
  schema::Selection chosen = schema::select(
      settings.only, settings.skip,
      formatted("{},{}", only_whole_documents || passes_values ? "valid,ambiguous" : "all", mutate::inferring_sets));
  scope.mutagens = std::move(chosen.mutagens);
  if (chosen.has_schema_cases) scope.schema = settings.setup.schemas.input.get();
  add_schema_rules(scope, fuzzing, settings.setup);
  scope.sends_malformed = std::ranges::count(scope.mutagens, Validity::malformed, &Mutagen::validity) > 0;
  if (scope.mutagens.empty() && !scope.generate && scope.schema == nullptr)
    fail("{}", settings.skip.empty() ? "--only schema needs --schema FILE" : "--skip leaves no mutagen");
  if (scope.rejects_malformed && !scope.sends_malformed)
    fail("--only and --skip leave no mutagen that tests --must-reject malformed");

  if (!fuzzing.learn && (!fuzzing.words.empty() || !fuzzing.corpus.empty()))
    fail("--no-learn leaves nothing for {} to do", fuzzing.corpus.empty() ? "--words" : "--corpus");
  if (scope.generate && (*scope.generate == 0 || *scope.generate > settings.max_bytes()))
    fail("--generate: expected a size from 1 to {} bytes, which is --max-bytes", settings.max_bytes());
  return scope;
}

void validate(const FuzzSettings& fuzzing, const engine::Settings& settings) { make_scope(fuzzing, settings, false); }

}  // namespace jostle::fuzzing

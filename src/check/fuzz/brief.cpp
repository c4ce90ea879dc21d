#include "check/fuzz/brief.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "mutate/catalogue.hpp"

namespace jostle::check {
namespace {

using mutate::Action;
using mutate::Mutagen;
using mutate::Validity;

void add_promise(Brief& brief, const std::string& text) {
  const std::string kind = text.substr(0, text.find(':'));
  if (text == "malformed") {
    brief.rejects_malformed = true;
  } else if (kind != text && (kind == "remove" || kind == "retype")) {
    brief.promises.push_back(
        {text, kind == "remove", json::pattern_for("--must-reject", text.substr(kind.size() + 1))});
  } else {
    fail("--must-reject: expected malformed, remove:PATTERN or retype:PATTERN, not {}", shell_word(text));
  }
}

}  // namespace

Expectation Brief::expectation(Validity validity, bool agreement) const {
  return {.valid_output = validity == Validity::valid,
          .refusal = validity == Validity::malformed && rejects_malformed,
          .agreement = agreement && (validity == Validity::valid || compares_invalid)};
}

Brief make_brief(const FuzzSettings& fuzzing, const Settings& settings, bool one_line) {
  Brief brief{.generate = fuzzing.generate,
              .one_line = one_line,
              .compares_invalid = !settings.only.empty(),
              .ignores_unknown = fuzzing.ignores_unknown};
  for (const std::string& text : fuzzing.at) brief.at.push_back(json::pattern_for("--at", text));
  for (const std::string& text : fuzzing.except) brief.except.push_back(json::pattern_for("--except", text));
  for (const std::string& text : fuzzing.must_reject) add_promise(brief, text);

  // A program that reads a stream may rightly wait for the rest of a broken document.
  const bool only_whole_documents = one_line && !brief.rejects_malformed;
  brief.mutagens = mutate::select(settings.only, settings.skip, only_whole_documents ? "valid,ambiguous" : "all");
  brief.sends_malformed = std::ranges::count(brief.mutagens, Validity::malformed, &Mutagen::validity) > 0;
  if (brief.mutagens.empty() && !brief.generate) fail("--skip leaves no mutagen");
  if (brief.rejects_malformed && !brief.sends_malformed)
    fail("--only and --skip leave no mutagen that tests --must-reject malformed");

  if (brief.generate && (*brief.generate == 0 || *brief.generate > settings.max_bytes))
    fail("--generate: expected a size from 1 to {} bytes, which is --max-bytes", settings.max_bytes);
  return brief;
}

void validate(const FuzzSettings& fuzzing, const Settings& settings) { make_brief(fuzzing, settings, false); }

}  // namespace jostle::check

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/fuzz.hpp"
#include "json/pattern.hpp"
#include "mutate/mutation.hpp"

namespace jostle::schema {
class Documents;
}

namespace jostle::fuzzing {

/// `--must-reject remove:PATTERN` or `retype:PATTERN`.
struct Promise {
  std::string text;
  bool is_removal;
  json::Pattern pattern;

  std::string option() const { return "--must-reject " + shell_word(text); }
};

inline std::string keeps_option(const json::Pattern& pattern) { return "--keeps " + shell_word(pattern.text()); }

/// What a run of `fuzz` is asked to try, and what the user promises of the program.
struct Scope {
  std::vector<const mutate::Mutagen*> mutagens;
  std::vector<json::Pattern> at;
  std::vector<json::Pattern> except;
  std::optional<std::uint64_t> generate;
  bool has_fixtures = true;
  bool makes_fixture = false;  ///< From the schema.
  bool one_line = false;
  bool sends_malformed = false;
  bool compares_invalid = false;  ///< Whether programs must also agree on ambiguous and malformed text.

  bool rejects_malformed = false;
  bool ignores_unknown = false;
  std::vector<Promise> promises;
  std::vector<json::Pattern> keeps;

  const schema::Schema* schema = nullptr;                           ///< Null unless it is to give cases.
  std::vector<std::shared_ptr<const schema::Documents>> documents;  ///< Its series of whole ones, the valid one first.
  std::vector<json::Pattern> pinned;
  bool accepts_valid = false;
  bool rejects_invalid = false;
  bool has_output_schema = false;

  bool adds_members() const;

  /// What must hold for any text of this validity. `agreement` says whether the programs agree on the fixture.
  oracle::Expectation expectation(mutate::Validity validity, bool agreement) const;

  /// The same for valid JSON with members that the fixture lacks, which may rightly choose another kind of output.
  oracle::Expectation expectation_for_new_members(bool agreement) const;
};

/// Throws Error, naming the option. `one_line` says that a program cannot take a line break.
Scope make_scope(const FuzzSettings& fuzzing, const engine::Settings& settings, bool one_line);

}  // namespace jostle::fuzzing

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"

// Whether two outputs are the same result, under the user's rules. See docs/comparing.md.
namespace jostle::compare {

enum class OutputKind : std::uint8_t { json, jsonl, text, unordered_lines, none };

/// As `--output` spells it. Parsing throws Error.
std::string_view name_of(OutputKind kind);
OutputKind parse_output_kind(std::string_view name);

/// As the user typed them.
struct Rules {
  OutputKind output = OutputKind::json;
  std::optional<std::string> select;
  std::vector<std::string> ignore;
  std::vector<std::string> unordered;
  std::vector<std::string> tolerance;
  bool may_be_text = false;  ///< `output` is only the default, and gives way if the program prints text.
  /// What varies in the reply that reads a service's resource back. No other rule but `tolerance` applies to that.
  std::vector<std::string> ignore_in_read_back;
};

/// A program's output, read under the rules.
struct Result {
  std::string problem;         ///< Why it is not what --output says, safe to print. Empty if it is.
  bool beyond_limits = false;  ///< Too deep or large for us, which is never the program's fault. Has a problem too.
  std::optional<json::Document> document;  ///< For JSON Lines, an array of the lines.
  std::string text;                        ///< The output, where there is no document.
};

struct Mismatch {
  std::optional<std::string> pointer;  ///< Into the whole output. None for text.
  std::string place;                   ///< For people: the pointer, or "line 3". Empty for the whole output.
  std::optional<std::string> before;   ///< Raw text, cut to about 200 bytes around the difference. None if absent.
  std::optional<std::string> after;
  /// The words of the flags that would hide all differences, if they are only a reordering, or else (`--ignore`) only
  /// sizes, hashes and times.
  std::vector<std::string> settled_by;

  bool is_incidental() const { return !settled_by.empty() && settled_by.front() == "--ignore"; }
};

struct RuleSet;

/// Cheap to copy, and safe to use from several threads.
class Comparison {
 public:
  /// Throws Error, naming the flag, for a bad or contradictory rule.
  explicit Comparison(const Rules& rules);

  Result read(std::string_view output) const;
  /// Without a copy, so the output must outlive the result.
  Result read_in_place(const std::string& output) const;

  /// The first difference that counts. A result that is beyond our limits differs from nothing.
  std::optional<Mismatch> compare(const Result& baseline, const Result& other) const;

  /// Why the result cannot serve as a baseline and what to do, safe to print. Empty if it can.
  std::string baseline_problem(const Result& result) const;

  struct Instability {
    std::vector<std::string> places;  ///< Patterns or "line 3", safe to print. Empty if the runs agree.
    std::vector<std::string> flags;   ///< The words to add so that they agree. Empty if that leaves nothing to compare.
  };
  Instability instability(std::span<const Result> runs) const;

  /// Those of all_rules() that apply to something in the result.
  std::vector<std::string> rules_matching(const Result& result) const;

  /// Each as it would be typed, such as "--ignore /x".
  std::vector<std::string> all_rules() const;

 private:
  std::shared_ptr<const RuleSet> rules_;
};

}  // namespace jostle::compare

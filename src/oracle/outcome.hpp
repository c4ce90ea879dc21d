#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle::oracle {

/// What came of a case. All that is known of an outcome is its row in oracles.cpp.
struct Outcome {
  std::string_view name;  ///< As reports spell it. Ids hash it, so it never changes.

  bool operator==(const Outcome&) const = default;

  // Those that other code has to name.
  static const Outcome passed, skipped, hung, crashed, rejected, not_rejected, invalid_output, disagreed;
  static const Outcome altered, suspect, lenient, slow;
};

inline constexpr Outcome Outcome::passed{"passed"};
/// The case ran into a limit of ours, which says nothing about the program.
inline constexpr Outcome Outcome::skipped{"skipped"};
inline constexpr Outcome Outcome::hung{"hung"};
inline constexpr Outcome Outcome::crashed{"crashed"};
inline constexpr Outcome Outcome::rejected{"rejected"};
inline constexpr Outcome Outcome::not_rejected{"not-rejected"};
inline constexpr Outcome Outcome::invalid_output{"invalid-output"};
inline constexpr Outcome Outcome::disagreed{"disagreed"};
inline constexpr Outcome Outcome::altered{"altered"};
inline constexpr Outcome Outcome::suspect{"suspect"};
inline constexpr Outcome Outcome::lenient{"lenient"};
inline constexpr Outcome Outcome::slow{"slow"};

/// What looks wrong but breaks no stated rule. Each is an outcome of the same name.
enum class Hint : std::uint8_t { none, altered, suspect, lenient, slow };

/// What tells two failures with one outcome apart, and so makes them two findings. `probe` tells its families apart
/// too.
enum class Grouping : std::uint8_t {
  by_input,   ///< The kind of edit, such as its mutagen.
  by_detail,  ///< What the oracle says of the reply, such as a crash's signature.
  none,       ///< Nothing that the reply shows, as for a hang.
};

/// What the program's users would suffer. Reports colour a finding by it.
enum class Harm : std::uint8_t { wrong_answer, breakdown, no_answer };

struct OutcomeTraits {
  int rank;  ///< Reports list lower ranks first.
  Grouping grouping;
  Harm harm;
  std::string_view effect;  ///< The end of a finding's title: "crashes the program".
};
const OutcomeTraits& traits_of(Outcome outcome);

/// Hint::none unless the outcome is a hint's.
Hint hint_of(Outcome outcome);

/// Nothing unless the name is that of a failure.
std::optional<Outcome> failure_named(std::string_view name);

}  // namespace jostle::oracle

#pragma once

#include <cstdint>

// All that shrinking may cost. Each search gets its share as a shrink::Budget.
namespace jostle::engine {

// Tries for one failure.
inline constexpr std::uint64_t tries_to_shrink = 400;
inline constexpr std::uint64_t tries_to_shrink_a_hang = 60;
inline constexpr std::uint64_t tries_to_shrink_a_slow_case = 8;
inline constexpr std::uint64_t tries_to_shrink_a_sequence = 100;
inline constexpr std::uint64_t tries_to_reduce_an_origin = 400;

/// For one fixture: the failing texts that were not made from it, and so tell nothing until they are shrunk.
inline constexpr int most_shrunk_texts = 12;

// Runs for one fixture of a BroadSource, which may cost 500. What is under way at the first bound ends by the second.
inline constexpr std::uint64_t runs_to_begin = 380;
inline constexpr std::uint64_t runs_to_shrink = 450;
inline constexpr std::uint64_t runs_for_shapes = 80;
inline constexpr std::uint64_t run_factor_if_flaky = 8;

}  // namespace jostle::engine

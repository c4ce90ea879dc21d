#pragma once

#include <span>
#include <string>

#include "finding/finding.hpp"
#include "mutate/mutation.hpp"

// Mutations, as a finding shows them.
namespace jostle::fuzzing {

/// The mutagen's name, or several with `+` between them.
std::string family_of(std::span<const mutate::Mutation> mutations);

/// Of two cases that fail alike, the less odd is the better evidence: a missing member says more about a fault than 600
/// levels of nesting that reach the same one.
namespace oddity {
inline constexpr unsigned valid_format = 0;
inline constexpr unsigned classic = 1;
inline constexpr unsigned tiny_value = 2;
inline constexpr unsigned other_value = 3;  ///< Also for a learned case.
inline constexpr unsigned long_value = 4;
inline constexpr unsigned printable_corruption = 5;
inline constexpr unsigned unprintable_corruption = 6;
inline constexpr unsigned generated_text = 7;
}  // namespace oddity

unsigned oddity_of(const mutate::Mutation& mutation);

finding::Change describe_mutation(const json::Document& document, const mutate::Mutation& mutation);

}  // namespace jostle::fuzzing

#pragma once

#include <span>
#include <string>

#include "finding/finding.hpp"
#include "mutate/mutation.hpp"

// Mutations, as a finding shows them.
namespace jostle::fuzzing {

/// The mutagen's name, or several with `+` between them.
std::string family_of(std::span<const mutate::Mutation> mutations);

/// A missing member says more about a fault than 600 levels of nesting that reach the same one.
unsigned oddity_of(const mutate::Mutation& mutation);

inline constexpr unsigned oddity_of_a_learned_case = 3;

finding::Change describe_mutation(const json::Document& document, const mutate::Mutation& mutation);

}  // namespace jostle::fuzzing

#pragma once

#include <cstdint>
#include <string_view>

#include "mutate/mutation.hpp"

namespace jostle::fuzzing {

/// Single mutations by how likely they are to show a fault, the likeliest first.
enum class Phase : std::uint8_t { emptied, wrong_type, inferred, boundary, structure, syntax, extreme_size };

/// For a variant of a mutagen, at a value of this kind. It makes no mutation.
Phase phase_of(const mutate::Mutagen& mutagen, std::string_view choice, json::Kind kind);

/// Whether any of its mutations can be of this phase.
bool has_phase(const mutate::Mutagen& mutagen, Phase phase);

}  // namespace jostle::fuzzing

#pragma once

#include <string>
#include <vector>

#include "engine/source.hpp"
#include "spell/plan.hpp"

namespace jostle::probing {

/// The serializers whose own spelling, at just the sites of a shrunk case, fails as that does.
std::vector<std::string> writers_of(const engine::Case& shrunk, const oracle::Verdict& verdict,
                                    const spell::Scope& scope, const engine::RunCase& run);

}  // namespace jostle::probing

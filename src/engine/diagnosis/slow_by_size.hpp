#pragma once

#include <optional>

#include "engine/session.hpp"

namespace jostle::engine {

/// For a case that has timed out: if it is of extreme size and would end in the end, returns the verdict that it gets
/// within the timeout, or else a pass. Nothing if it has to count as a hang.
///
/// It runs ever larger parts of the case. Where their times do not explain the timeout, it waits for the whole.
std::optional<Verdict> end_of_large_case(Session& session, const Case& large, const Verdict& timeout);

}  // namespace jostle::engine

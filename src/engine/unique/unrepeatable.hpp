#pragma once

#include "engine/session.hpp"

// A case that replaces a unique member gets no fresh value, so a server that remembers it looks at it only once.
namespace jostle::engine {

/// Whether the server has turned the trial away because it has had its value before.
bool was_sent_before(const Session& session, const Baseline& baseline, const Trial& trial, const Verdict& verdict);

Untestable unrepeatable();

/// For a failure that did not come again. If that is why, it keeps the failure, and the fixture is not tested.
bool keep_if_unrepeatable(Session& session, const Baseline& baseline, const Trial& trial, const Verdict& failure);

}  // namespace jostle::engine

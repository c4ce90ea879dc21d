#pragma once

#include <string>

#include "engine/fixture.hpp"
#include "engine/session.hpp"

// For an operation of a service, whose request may have no form that behaves. A failure that comes every time is a
// finding that lacks a baseline.
namespace jostle::engine {

/// Judges the reply that the bytes have got, and sends them again only if that is a failure.
void examine_as_it_is(Session& session, const Fixture& fixture, const std::string& bytes, target::Reply reply);

void replay_as_it_is(Session& session, const Finding& saved);

}  // namespace jostle::engine

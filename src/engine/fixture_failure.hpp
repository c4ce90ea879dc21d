#pragma once

#include <string>
#include <string_view>

#include "engine/session.hpp"

// Single runs of a fixture, without the further ones that make a baseline of it.
namespace jostle::engine {

/// In a fresh process, unless a server can be reused. The reply may be a failure.
Baseline run_as_it_is(Session& session, std::string_view text);

/// Whether a failure is no crash and no hang.
bool is_refusal(const Session& session, const Baseline& run);

/// Whether a success is plainly one: no redirect, and with an output that could be compared.
bool is_usable(const Session& session, const Baseline& run);

/// Throws Untestable if a long-lived program dies or hangs right after this answer. It is sent `good` to see.
void expect_no_death(Session& session, const Baseline& run, const Baseline& good);

Untestable fails_as_it_is(const target::Reply& reply);

/// The last lines that the program wrote, each on a new line. Safe to print.
std::string own_words(const target::Reply& reply);

}  // namespace jostle::engine

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/untestable.hpp"
#include "oracle/trial.hpp"
#include "oracle/verdict.hpp"
#include "target/reply.hpp"

// A redirect may mean that a request was carried out, or that it was never looked at.
namespace jostle::engine {

/// Where a redirect leads, without the query, which may hold a token. Empty if it does not say.
std::string redirect_target(const target::Reply& reply);

/// Whether it is a redirect to what looks like a page for logging in.
bool leads_to_login(const target::Reply& reply);

/// Whether a redirect's status is one that can follow a request that was carried out.
bool may_be_carried_out(const target::Reply& redirect);

/// `when` goes into the message, after the status.
Untestable redirected(const target::Reply& reply, std::string_view when = "");

/// Throws Untestable if the baseline, sent again, is now redirected. The cases then were too, as when a login expires.
void expect_no_new_redirect(const oracle::Baseline& baseline, const oracle::Verdict& again);

/// What to tell the user if a redirect is the baseline's result.
std::optional<std::string> redirect_note(const oracle::Baseline& baseline);

}  // namespace jostle::engine

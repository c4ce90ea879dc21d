#pragma once

#include <string>

#include "target/reply.hpp"

// A redirect may mean that a request was carried out, or that it was never looked at.
namespace jostle::engine {

/// Where a redirect leads, without the query, which may hold a token. Empty if it does not say.
std::string redirect_target(const target::Reply& reply);

/// Whether it is a redirect to what looks like a page for logging in.
bool leads_to_login(const target::Reply& reply);

}  // namespace jostle::engine

#pragma once

#include <string>
#include <string_view>

#include "target/reply.hpp"

// What the refusals of an operation say about how far a request has got.
namespace jostle::service {

/// The same for all refusals with one reason, whether they are text or JSON.
std::string wording_of_refusal(const target::Reply& reply);

/// Whether another value for the parameter or member with this name has got the request past a check, and not stopped
/// it at an earlier one. The two refusals have different wordings.
bool has_got_further(const target::Reply& before, const target::Reply& after, std::string_view name);

}  // namespace jostle::service

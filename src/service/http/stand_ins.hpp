#pragma once

#include <string>

#include "service/http/drafting.hpp"

namespace jostle::service {

/// The body with a stand-in wherever it names a resource. It adds their fills and id places to the draft, whose path
/// must be filled. Throws Unsafe.
std::string with_stand_ins(Drafting& drafting, const std::string& body);

}  // namespace jostle::service

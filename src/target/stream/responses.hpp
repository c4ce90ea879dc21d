#pragma once

#include <string>
#include <string_view>

namespace jostle::target {

/// What a client without settings, folders or a user responds to a server's own JSON-RPC call of this method.
std::string response_to(std::string_view call, std::string_view method);

}  // namespace jostle::target

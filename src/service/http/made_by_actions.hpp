#pragma once

#include <span>

#include "api_description/description.hpp"
#include "service/http/paths.hpp"

namespace jostle::service {

/// Where no POST to `/orders` exists, an order may come from an action such as `/carts/{id}/checkout`. This gives each
/// action whose reply is such a thing that noun. There is a shape for each operation.
void name_what_actions_make(const api_description::Description& description, std::span<PathShape> shapes);

}  // namespace jostle::service

#pragma once

#include <vector>

#include "spell/extras.hpp"

namespace jostle::schema {
struct Schema;
}

namespace jostle::probing {

/// Members that the schema describes and the fixture lacks: a bounded sample, with all of which it is still valid.
std::vector<spell::Offer> offer_schema_members(const schema::Schema& schema, const json::Document& fixture);

}  // namespace jostle::probing

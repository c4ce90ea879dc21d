#pragma once

#include <string_view>
#include <vector>

#include "learn/refusals/demand.hpp"
#include "learn/refusals/place.hpp"

namespace jostle::learn::refusals {

struct Complaint {
  Place place;
  Demand demand;
};

/// Pairs what a message asks for with where it asks for it.
std::vector<Complaint> complaints_in(std::string_view message, const Surroundings& around);

}  // namespace jostle::learn::refusals

#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> altered(const Observation& /*seen*/) { return std::nullopt; }

}  // namespace jostle::oracle

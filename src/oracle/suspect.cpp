#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> suspect(const Observation& /*seen*/) { return std::nullopt; }

}  // namespace jostle::oracle

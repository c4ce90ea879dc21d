#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> lenient(const Observation& /*seen*/) { return std::nullopt; }

}  // namespace jostle::oracle

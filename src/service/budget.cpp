#include "service/budget.hpp"

#include <algorithm>
#include <numeric>

namespace jostle::service {

Share share_of_rest(std::span<const double> weights) {
  const double even = weights.front() / std::accumulate(weights.begin(), weights.end(), 0.0);
  // Even if every operation wants more, the last ones must keep a good part of their even share.
  const double most = even + (std::min(even, 1 - even) / 3);
  return {even, 0.75 * even, most};
}

}  // namespace jostle::service

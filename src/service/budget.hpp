#pragma once

#include <span>

namespace jostle::service {

/// How much of what is left of a run's cases or time one operation gets. All are parts of that rest.
struct Share {
  double even;
  double least;  ///< It gets this in any case,
  double most;   ///< and up to this for as long as its replies are new.
};

/// `weights` are those of the operation and of all that come after it, and are above zero. What it does not use goes to
/// those.
Share share_of_rest(std::span<const double> weights);

}  // namespace jostle::service

#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "service/http/recipe.hpp"
#include "target/script.hpp"

// Putting recipes together into the scripts that are sent.
namespace jostle::service {

/// What it needs, and then its own request.
target::Script script_for(const Catalogue& catalogue, const Recipe& recipe);

/// The same with the request twice, for the same resources.
target::Script script_with_repeat(const Catalogue& catalogue, const Recipe& recipe);

/// The same, but the body has the same fresh values both times.
target::Script script_with_duplicate(const Catalogue& catalogue, const Recipe& recipe);

/// What it needs, its own request, and then the operations that read, use, change and delete what it has written, of
/// those that `may_follow`.
target::Script script_with_follow_ups(const Catalogue& catalogue, const Recipe& recipe,
                                      const std::function<bool(std::size_t)>& may_follow);

/// One for each resource of the request that can be deleted, in which that comes before the other follow-ups.
std::vector<target::Script> scripts_with_early_deletion(const Catalogue& catalogue, const Recipe& recipe,
                                                        const std::function<bool(std::size_t)>& may_follow);

/// For a request that is repeated without the engine's help.
Recipe with_unique_fills(Recipe recipe);

}  // namespace jostle::service

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "service/http/base_path.hpp"
#include "service/http/draft.hpp"
#include "service/http/sender.hpp"

namespace jostle::service {

/// A request that crashed or hung.
struct FailedRequest {
  std::size_t operation = 0;
  target::Script script;
  std::string body;
  target::Reply reply;
};

/// What came of looking for a request that one operation accepts.
struct Discovery {
  std::optional<Recipe> recipe;
  std::vector<Recipe> branches;         ///< For other forms of its body, as under `oneOf`.
  std::vector<FailedRequest> failures;  ///< One for each kind of reply.

  // Without a recipe. See Operation.
  std::string problem;
  std::string evidence;
  bool may_work_later = false;  ///< When more operations have.
};

/// Throws CutOff. `writers` are the operations that might bring a resource into the state that this one needs.
Discovery discover(const DraftContext& context, std::size_t operation, const std::vector<std::size_t>& writers,
                   Sender& sender, BasePath& base);

}  // namespace jostle::service

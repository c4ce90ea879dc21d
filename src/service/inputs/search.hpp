#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "schema/schema.hpp"

// Finding an input that an operation accepts, and one with as many members as it takes. Inputs are compact JSON.
namespace jostle::service {

struct InputHints {
  std::shared_ptr<const schema::Schema> schema;  ///< It may be null.
  std::vector<std::string> examples;             ///< JSON texts, the likeliest first.
  std::vector<std::string> related;              ///< What other operations have taken for the same kind of thing.
  std::vector<std::string> unwanted;             ///< Members of the root that are there only if they have to be.
};

struct Attempt {
  bool is_accepted = false;
  std::string refusal;    ///< What the service said.
  std::string wording;    ///< The same for all refusals with one reason.
  bool is_final = false;  ///< No other input is worth trying.
};
using TryInput = std::function<Attempt(const std::string& input)>;

/// The examples and the schema's ordinary documents, the likeliest first. Throws Error if there is none.
std::vector<std::string> likely_inputs(const InputHints& hints);

/// Tries those, with other dates, as their refusals ask, and then more of the schema's: about a hundred at most.
std::optional<std::string> find_accepted_input(const InputHints& hints, const TryInput& attempt);

/// Adds the members that the schema and the other inputs have, as far as the input is still accepted.
std::string with_more_members(const InputHints& hints, std::string accepted, const TryInput& attempt);

}  // namespace jostle::service

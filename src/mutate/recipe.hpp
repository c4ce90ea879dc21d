#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "jostle/mutate.hpp"
#include "mutate/space.hpp"

// What the public Mutagen holds.
namespace jostle::mutate {

/// Built-in mutagens or a user's, and the limits on their places.
struct Part {
  std::vector<const Mutagen*> built_in;
  std::function<std::vector<std::string>(const Element&)> replacements;
  std::vector<json::Pattern> at;  ///< A place has to be in every one.
  std::vector<json::Pattern> except;
  std::vector<std::function<bool(const Element&)>> predicates;
  double probability = 1;
};

/// The mutations of all the parts. Here the user's functions are called, and probabilities are decided.
Space prepare(const json::Document& document, const std::vector<Part>& parts, Random& random);

}  // namespace jostle::mutate

/// A mutant comes from one of the parts, or from every step of one of the chains.
struct jostle::detail::Recipe {
  std::vector<mutate::Part> parts;
  std::vector<std::vector<Recipe>> chains;
};

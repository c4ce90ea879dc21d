#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api_description/description.hpp"

// What the method and the path of an operation say about it.
namespace jostle::service {

enum class Effect : std::uint8_t {
  reads,
  creates,  ///< Or computes something. It leaves what exists as it is, as far as one can tell.
  changes,  ///< Or deletes. It may be sent only for what the run has made.
};

struct PathShape {
  std::vector<std::string> segments;    ///< With `{}` for each parameter.
  std::vector<std::size_t> parameters;  ///< Indices of the operation's, in the order of the path.
  std::vector<std::size_t> depths;      ///< For each of those, how many segments come before its own.
  std::string noun;                     ///< The stems of what it is about: usually the last name of things in the path.
  Effect effect = Effect::reads;
  bool may_end_resource = false;  ///< As `/cancel` does.

  /// The same for what the segments before this depth are about.
  std::string noun_before(std::size_t depth) const;
  bool starts_with(const PathShape& other) const;

  /// As `/orders/{}` is for `/orders`.
  bool is_right_below(const PathShape& other) const {
    return starts_with(other) && segments.size() == other.segments.size() + 1;
  }

  bool ends_in_parameter() const { return !depths.empty() && depths.back() + 1 == segments.size(); }
};

PathShape shape_of_path(const api_description::Description& description, std::size_t operation);

}  // namespace jostle::service

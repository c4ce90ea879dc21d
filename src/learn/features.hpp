#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/coverage.hpp"

// What makes one reply of another kind than the next: its words and the shape of its JSON, but not its values.
namespace jostle::learn {

enum class Response : std::uint8_t { accepted, refused, crashed };

struct Reply {
  Response response;
  std::string_view output;
  std::string_view errors;  ///< For a crash, its signature.
  std::shared_ptr<const Coverage> coverage{};
};

/// A hash. Each member and type of an accepted result is one, and so is each word in it. All the words of any other
/// reply are one together.
using Feature = std::uint64_t;

// The lowest bit tells the two kinds apart.
inline Feature shape_feature(std::uint64_t hash) { return hash | 1; }
inline Feature word_feature(std::uint64_t hash) { return hash & ~1ULL; }
inline bool is_of_shape(Feature feature) { return (feature & 1) != 0; }

/// Sorted, each once. What only repeats a name or word of `changed` is left out, unless `kept` has it too. The cost is
/// bounded.
std::vector<Feature> features_of(const Reply& reply, std::string_view changed, std::string_view kept = {});

/// The part of a text in which it differs from the one that it was made from, and the name that stands before that.
std::string_view changed_part(std::string_view text, std::string_view from);

}  // namespace jostle::learn

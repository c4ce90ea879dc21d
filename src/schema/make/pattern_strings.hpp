#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "schema/make/rules.hpp"

namespace jostle::schema::make {

/// Some of the characters that a class or an escape stands for.
struct Alphabet {
  std::u32string all;
  std::u32string plain;  ///< The letters and digits among them, or else all.
};

/// By the source of the class. Patterns share it, since finding an alphabet takes a hundred matches.
using Alphabets = std::map<std::string, Alphabet, std::less<>>;

struct SampleOptions {
  std::uint64_t length = 0;  ///< In characters. The nearest one that is easily reached is taken.
  std::string_view filler;   ///< Spelled out wherever the pattern leaves the choice.
  bool is_plain = true;      ///< Letters and digits where they are allowed.
};

/// Makes strings that are likely to match a pattern. It passes over lookarounds and word boundaries, so the caller must
/// match each one.
class PatternStrings {
 public:
  /// The pattern is well-formed. The result refers to the alphabets.
  PatternStrings(std::string_view pattern, Alphabets& alphabets);

  Range lengths() const { return parts_.back().lengths; }
  std::string sample(Random& random, const SampleOptions& options) const;

  struct Part {
    enum class Kind : std::uint8_t { character, sequence, alternatives, repeat, reference };

    Kind kind = Kind::sequence;
    Range lengths{0, 0};
    std::vector<std::size_t> inner;
    const Alphabet* alphabet = nullptr;
    Range count;            ///< Of a repeat.
    std::size_t group = 0;  ///< The one that it captures or refers to.
  };

 private:
  std::vector<Part> parts_;  ///< The whole is last.
};

}  // namespace jostle::schema::make

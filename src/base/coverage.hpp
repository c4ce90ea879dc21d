#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Which of its own code a program ran for an input. See docs/coverage.md.
namespace jostle {

/// What a run is asked to tell.
enum class Watch : std::uint8_t {
  nothing,
  /// Its edges, if one is new: no earlier run with `news` has taken it since the worker last forgot. Most runs then
  /// have nothing to tell.
  news,
  all,  ///< Its edges in any case. It changes nothing about what is new.
};

/// A branch, a block or a comparison. It has the same number in every process of one program.
using Edge = std::uint32_t;

/// What is known of the code at an edge.
struct CodeSite {
  Edge edge = 0;
  std::string file;  ///< Empty if the program does not say.
  std::vector<std::uint32_t> lines;
  std::vector<std::string> constants;  ///< Its strings and numbers as JSON texts, with those that it compares with.
};

struct Coverage {
  std::vector<Edge> edges;  ///< Each once, in any order.
  /// For those of the edges that have lines or constants, in the order of the source. A worker may leave out what it
  /// has told since it last forgot.
  std::vector<CodeSite> sites;
};

}  // namespace jostle

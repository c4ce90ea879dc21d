#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/coverage.hpp"

namespace jostle::target {

/// The blocks and comparisons of a function that was compiled with `-fsanitize-coverage=trace-pc,trace-cmp`.
class Trace {
 public:
  /// The one that this thread's callbacks write to, if any.
  static inline constinit thread_local Trace* active = nullptr;

  /// Whether the program has the callbacks of callbacks.cpp, which only instrumented code draws from the library.
  static inline constinit bool has_callbacks = false;

  /// Returns whether this run had not been there before.
  bool reach(const void* code) {
    // A call takes four bytes or more. The distance from our own code is the same in every process.
    const auto distance = reinterpret_cast<std::uintptr_t>(code) - reinterpret_cast<std::uintptr_t>(&has_callbacks);
    const auto edge = static_cast<Edge>((distance / 4) % most_edges);
    if ((marks_[edge] & taken) != 0) return false;
    marks_[edge] |= taken;
    edges_.push_back(edge);
    return true;
  }

  /// Whether no earlier run has told of the edge that was reached last.
  bool is_at_news() const { return (marks_[edges_.back()] & seen) == 0; }

  /// For the edge that was reached last.
  void add_operand(std::string_view bytes);

  /// Ends a run, and returns what it has to tell. Null if that is nothing.
  std::shared_ptr<const Coverage> finish(Watch watch);

  void forget();

 private:
  static constexpr std::size_t most_edges = std::size_t{1} << 22;
  static constexpr std::uint8_t taken = 1;
  static constexpr std::uint8_t seen = 2;

  std::vector<std::uint8_t> marks_ = std::vector<std::uint8_t>(most_edges);
  std::vector<Edge> edges_;
  std::vector<CodeSite> sites_;
};

}  // namespace jostle::target

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/coverage.hpp"

namespace jostle::learn {

/// The code that the cases have reached so far, and the constants in it. It grows only with the program.
class CodeMap {
 public:
  /// Notes what a run has reached.
  void add(const Coverage& coverage);

  struct News {
    bool has_edges = false;
    std::vector<std::string> constants;  ///< JSON texts, in the order of the source. Only those that are safe to send.
  };

  /// The edges of a run that no earlier one was credited with. From now on, this one is.
  News credit(const Coverage& coverage);

  /// Whether a run of so many added members has an edge that nothing is credited with, and that no run of as many has
  /// had. A parser takes other edges for a long object, whatever its names are.
  bool has_new_edge_for_group(const Coverage& coverage, std::uint32_t members);

  std::uint64_t edges() const { return reached_.size(); }
  std::uint64_t lines() const { return lines_; }  ///< 0 if the program does not say.

 private:
  struct Constants {
    std::size_t order;
    std::vector<std::string> texts;
  };

  std::unordered_set<Edge> reached_;
  std::unordered_set<Edge> credited_;
  std::set<std::pair<Edge, std::uint32_t>> leads_;
  std::unordered_map<Edge, Constants> constants_;  ///< Of the edges that nothing is credited with yet.
  std::size_t sites_ = 0;
  std::map<std::string, std::unordered_set<std::uint32_t>> lines_by_file_;
  std::uint64_t lines_ = 0;
};

}  // namespace jostle::learn

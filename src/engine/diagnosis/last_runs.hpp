#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <vector>

#include "engine/case.hpp"

namespace jostle::engine {

/// The inputs around the last one that the program took. If it fails on everything from some run on, as when a case
/// has corrupted a file of its own, that case is among them. No run can then confirm it.
class LastRuns {
 public:
  /// Each job may have been amid a run when the program was spoilt, and have had a good answer after that.
  explicit LastRuns(unsigned jobs) : jobs_(jobs) {}

  /// Threads may call it at once. Of a large input it keeps only the id, if that has a source.
  void add(const json::Input& input, const CaseId& id, const Verdict& verdict);

  /// For when the sources of those ids end.
  void forget_ids();

  struct Suspects {
    std::vector<json::Input> inputs;  ///< The earliest first, without the baseline.
    bool has_first_failure = false;   ///< The last is the first that got the failure, and so most likely only met it.
  };

  /// Given how the baseline fails now.
  Suspects suspects_for(const Baseline& baseline, const target::Reply& failure) const;

 private:
  struct Run {
    json::Input input;
    CaseId id;  ///< With a source, it stands for the input.
    bool is_taken;
    std::uint64_t ending;  ///< A hash of how it ended and what it said, if it was not taken.
  };

  unsigned jobs_;
  std::mutex mutex_;
  std::deque<Run> runs_;
  std::size_t taken_ = 0;
  std::size_t since_taken_ = 0;
};

}  // namespace jostle::engine

#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "engine/diagnosis/confirm.hpp"

namespace jostle::engine {

/// Leaves of each reply only how it ended and the end of each stream, which is what a flaky failure shows.
void trim_replies(Verdict& verdict);

/// Runs cases alone, but no input twice. Shrinking comes to the same bytes by many ways. All its cases have the same
/// sequence, or none.
class VerdictCache {
 public:
  explicit VerdictCache(Confirmer& confirmer) : confirmer_(&confirmer) {}

  /// The replies are trimmed, unless this is the latest case that failed.
  Verdict verdict_of(const Case& tried);

  /// For when earlier verdicts can no longer be trusted.
  void clear() { verdicts_.clear(); }

 private:
  using Key = std::tuple<std::uint64_t, std::vector<std::uint32_t>, Expectation, const Origin*>;

  Confirmer* confirmer_;
  std::map<Key, Verdict> verdicts_;
  Key latest_failure_;
};

}  // namespace jostle::engine

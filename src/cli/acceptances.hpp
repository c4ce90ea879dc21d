#pragma once

#include <string>

#include "cli/run_check.hpp"
#include "store/accepted.hpp"

namespace jostle::cli {

/// The nearest jostle.accepted.json, if there is one, as it applies to a run in the working directory.
class Acceptances {
 public:
  Acceptances();

  const store::AcceptedList& list() const { return list_; }

  /// Gives the accepted findings their reasons, and lists the entries that the run could have matched, but did not.
  void annotate(finding::Report& report, const PreparedCheck& prepared) const;

 private:
  bool had_fixture(const finding::Report& report, const store::AcceptedEntry& entry) const;

  std::string folder_;
  store::AcceptedList list_;
};

}  // namespace jostle::cli

#pragma once

#include <span>
#include <string>
#include <vector>

#include "finding/finding.hpp"

namespace jostle::finding {

/// The checks that one command reported.
struct ReportFile {
  std::string name;
  std::vector<Report> checks;
};

struct Merged {
  std::vector<Report> checks;
  bool lacks_shards = false;  ///< Then a check names them, as a fixture that was not tested.
};

/// Joins the shards of a campaign, in whatever order they come. There must be a file. A fixture of which
/// none has run a case is marked as not tested.
/// Throws Error for a repeated shard, and for files of different campaigns.
Merged merge(const std::vector<ReportFile>& files);

/// One report for the parts of one run, in which fixtures of one name are one, and so are findings of one id. It has
/// their runs, fixtures and findings, and nothing else.
Report join_parts(std::span<const Report> parts);

}  // namespace jostle::finding

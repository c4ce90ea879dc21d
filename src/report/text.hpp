#pragma once

#include <string>

#include "report/overview.hpp"

namespace jostle::report {

/// The report for a terminal. It counts the fixtures that could not be tested, but leaves why to problems_text().
std::string text_report(Reports reports, bool colour);
inline std::string text_report(const finding::Report& report, bool colour) { return text_report({&report, 1}, colour); }

/// Why fixtures could not be tested, for stderr.
std::string problems_text(Reports reports);
inline std::string problems_text(const finding::Report& report) { return problems_text({&report, 1}); }

/// One finding, hint or flaky failure that is not accepted.
std::string finding_text(const finding::Finding& finding, const finding::Report& report, bool colour);

/// The lines under a finding's title, without colour or a final line feed.
std::string finding_details(const finding::Finding& finding, const finding::Report& report);

/// "1000 cases, 1012 runs, 3.1 s; 412 accepted, 580 rejected, 8 crashed, 0 hung".
std::string work_text(const finding::Report& report);

}  // namespace jostle::report

#pragma once

#include <string>
#include <vector>

#include "report/overview.hpp"

// The format `jostle-report`, version 1; docs/formats.md describes it.
namespace jostle::report {

std::string json_report(Reports reports);
inline std::string json_report(const finding::Report& report) { return json_report({&report, 1}); }

/// The checks in a report. Throws Error with the file's name, the place and the cause.
std::vector<finding::Report> read_json_report(std::string text, const std::string& name);

}  // namespace jostle::report

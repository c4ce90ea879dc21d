#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"

// What every format says about the operations of a service. Text from here is safe for a terminal.
namespace jostle::report {

struct OperationRow {
  std::string name;
  std::string cases;
  std::string accepted;  ///< Their share, such as "31%". Empty without cases.
  std::string result;    ///< "2 findings, 1 hint", or "not tested:" and why. Empty for neither.
  bool fails = false;
  bool is_tested = true;

  /// "POST /orders: 812 cases, 31% accepted, 2 findings".
  std::string sentence() const;
};

/// None unless the report is of a service.
std::vector<OperationRow> operation_rows(const finding::Report& report);

/// "fixture" or "operation".
std::string_view unit_of(const finding::Report& report);

}  // namespace jostle::report

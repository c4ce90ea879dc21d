#pragma once

#include "finding/finding.hpp"
#include "report/markup.hpp"

namespace jostle::report::html {

/// For each pair of programs, in how many findings they disagree.
void write_matrix(Markup& out, const finding::Report& report);

}  // namespace jostle::report::html

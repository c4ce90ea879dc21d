#pragma once

#include "finding/finding.hpp"
#include "report/markup.hpp"

namespace jostle::report::html {

/// Fixtures by families, the worst first. Where there are many, those that fared alike share a row.
void write_grid(Markup& out, const finding::Report& report);

}  // namespace jostle::report::html

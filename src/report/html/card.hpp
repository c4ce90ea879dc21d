#pragma once

#include <string>

#include "finding/finding.hpp"
#include "report/markup.hpp"

namespace jostle::report::html {

/// The id of a finding's element. One finding id can be both new and accepted, and two checks can share it.
std::string anchor_of(const finding::Finding& finding, const finding::Report& report);

/// The class that colours a finding: its outcome's, unless it is accepted, flaky, a hint or below the level.
std::string_view tone_of(const finding::Finding& finding, const finding::Report& report);

/// A finding: both inputs and both results side by side, and what else is known of it.
void write_card(Markup& out, const finding::Finding& finding, const finding::Report& report, bool is_open);

}  // namespace jostle::report::html

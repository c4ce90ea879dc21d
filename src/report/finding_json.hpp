#pragma once

#include "check/finding.hpp"
#include "json/writer.hpp"
#include "report/fields.hpp"

// A finding as reports and saved findings hold it. Its inputs and replies are abridged.
namespace jostle::report {

void write_finding(json::Writer& out, const check::Finding& whole);
check::Finding read_finding(const Field& in);

/// What an entry of jostle.accepted.json and a stale one in a report have in common.
check::Acceptance read_acceptance(const Field& in);

}  // namespace jostle::report

#pragma once

#include "finding/finding.hpp"

namespace jostle::report {

/// The report with names, pointers, sizes and hashes, but no value, argument or stderr. Doing it twice changes nothing.
finding::Report redacted(finding::Report report);

/// Whether the text is what redacted() puts in place of a value.
bool is_redacted(std::string_view text);

}  // namespace jostle::report

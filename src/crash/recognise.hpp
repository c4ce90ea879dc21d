#pragma once

#include <optional>

#include "crash/scan.hpp"
#include "crash/trace.hpp"
#include "target/reply.hpp"

namespace jostle::crash {

/// The failure that a reply shows, in whichever format it is printed.
std::optional<Trace> trace_in(const target::Reply& reply);

/// For an error that a protocol reports: the exception in its details, or else its kind and message.
Trace trace_in_error(std::string_view kind, std::string_view message, std::string_view details);

/// An exception in a runtime's own format, caught or not.
std::optional<Trace> printed_trace_in(Lines lines);

/// trace_in() as the first release saw it. Users have accepted ids that come from that.
std::optional<Trace> former_trace_in(const target::Reply& reply);

}  // namespace jostle::crash

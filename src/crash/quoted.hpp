#pragma once

#include <string_view>

#include "crash/formats.hpp"
#include "target/reply.hpp"

// Looking for a user's text in a reply, in which a traceback may quote the very line that would have printed it.
namespace jostle::crash {

/// The source lines and variables that the tracebacks in these lines show.
Quotes quotes_in(Lines lines);

/// Whether the text, which is not empty, is anywhere in the output or the errors.
bool prints(const target::Reply& reply, std::string_view text);

/// Whether it is there outside the source lines and variables that a traceback shows. Where the reply does not hold the
/// text at all, this costs no more than prints().
bool says(const target::Reply& reply, std::string_view text);

}  // namespace jostle::crash

#pragma once

#include <cstddef>
#include <string_view>

namespace jostle::crash {

/// The size of the quotation that starts at this byte, or 0. One that is never closed takes the rest of the line.
std::size_t quotation_size(std::string_view line, std::size_t at);

}  // namespace jostle::crash

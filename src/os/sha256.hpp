#pragma once

#include <array>
#include <string_view>

namespace jostle::os {

/// From the system's own cryptography. It is part of json-repr-probe, never of the library, which needs no libcrypto.
std::array<unsigned char, 32> sha256(std::string_view bytes);

}  // namespace jostle::os

#pragma once

#include <cstdint>

namespace jostle::os {

/// The code of a child that was still running when we ended it: SIGKILL, as on other systems.
inline constexpr int killed_by_us = 9;

/// Whether the system chose this exit status, and not the program. A program's -1, or an HRESULT, is no crash.
bool is_crash(std::uint32_t status);

}  // namespace jostle::os

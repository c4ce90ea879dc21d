#pragma once

// The HTTP statuses that mean something of their own to the engine.

namespace jostle::engine::http_status {

inline constexpr int found = 302;
inline constexpr int see_other = 303;
inline constexpr int bad_request = 400;
inline constexpr int unauthorized = 401;
inline constexpr int forbidden = 403;
inline constexpr int conflict = 409;
inline constexpr int unprocessable = 422;

}  // namespace jostle::engine::http_status

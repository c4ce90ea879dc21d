#pragma once

// The HTTP statuses that mean something of their own to jostle.

namespace jostle::http_status {

inline constexpr int created = 201;
inline constexpr int found = 302;
inline constexpr int see_other = 303;
inline constexpr int bad_request = 400;
inline constexpr int unauthorized = 401;
inline constexpr int forbidden = 403;
inline constexpr int not_found = 404;
inline constexpr int method_not_allowed = 405;
inline constexpr int conflict = 409;
inline constexpr int gone = 410;
inline constexpr int content_too_large = 413;
inline constexpr int unprocessable = 422;
inline constexpr int too_many_requests = 429;
inline constexpr int not_implemented = 501;
inline constexpr int unavailable = 503;

}  // namespace jostle::http_status

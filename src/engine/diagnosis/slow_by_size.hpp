#pragma once

#include <cstdint>

#include "engine/session.hpp"

namespace jostle::engine {

/// What becomes of a case that has timed out, if it is given the time.
struct LargeCaseEnd {
  enum class Kind : std::uint8_t {
    none,       ///< It is not of extreme size, or was waited for in vain.
    estimated,  ///< The times of smaller sizes explain the timeout.
    late,       ///< It has ended, after the timeout.
    in_time,
  };

  Kind kind = Kind::none;
  Verdict verdict;  ///< Of the whole case, if it has ended.
};

/// Runs ever larger parts of the case. Where their times do not explain the timeout, it waits for the whole.
LargeCaseEnd end_of_large_case(Session& session, const Case& large, const Verdict& timeout);

/// Whether a verdict is of a run that was given the whole --timeout, and used it up.
bool has_had_whole_timeout(const Session& session, const Verdict& verdict);

}  // namespace jostle::engine

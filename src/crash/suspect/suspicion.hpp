#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "crash/crash.hpp"
#include "crash/scan.hpp"

namespace jostle::crash {

/// What one stream shows of an error that the program has caught, or has let end it.
struct InternalError {
  enum class Sign : std::uint8_t {
    mistake,  ///< A programming mistake, or no memory.
    stack,    ///< Only its stack speaks against it.
    none,     ///< It has a stack, but is how a program refuses a value.
  };
  Crash crash;
  Sign sign = Sign::mistake;
  bool has_stack = false;
  std::string words{};  ///< The runtime's, if it is known by them, or else the start of its message.
};

/// Whether the program threw it to object to a value, and not the runtime for a mistake, or a failed assertion.
bool is_deliberate_exception(const Trace& trace);

/// Passes over what the `usual` stream shows too, and words that come from one of the `inputs`.
std::optional<InternalError> internal_error_in(std::string_view stream, std::string_view usual = "", Words inputs = {});

}  // namespace jostle::crash

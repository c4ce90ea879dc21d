#pragma once

#include <cstdint>
#include <string>

#include "os/stop.hpp"
#include "target/header.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// Where and how HTTP requests go.
struct Endpoint {
  /// Contacts nothing. Throws Error for a bad URL, method or header.
  Endpoint(const Spec& spec, const os::Stop* stop_signal);

  std::string url;
  std::string shown;      ///< The URL with its variables, for messages.
  std::string ready_url;  ///< Empty without --ready.
  std::string method;
  Headers headers;
  bool is_loopback = false;
  std::uint64_t max_bytes;
  const os::Stop* stop;
};

}  // namespace jostle::target

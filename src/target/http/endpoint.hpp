#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "os/stop.hpp"
#include "target/header.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// Where one request of a script goes, on the endpoint's server.
struct Address {
  std::string method;
  std::string url;
  std::vector<std::string> headers;  ///< Besides the endpoint's. Its own Content-Type replaces that one's.
  bool has_body = false;
};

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
  double rate;
  std::shared_ptr<const Script> script;
};

}  // namespace jostle::target

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace jostle::target::afl {

/// To a fork server.
struct Connection {
  std::function<void(std::uint32_t word)> send;
  std::function<std::string(std::size_t size)> receive;  ///< Throws Error if that many bytes do not come.
};

/// What a fork server says of its program.
struct Offer {
  std::size_t map_size = std::size_t{1} << 16;
  bool reads_shared_memory = false;
  std::vector<std::string> constants;  ///< Its automatic dictionary, as JSON texts.
};

/// Speaks the handshake that the server begins: that of AFL++ 4.20 and later, or the earlier one, and accepts all that
/// it offers. Throws Error.
Offer shake_hands(const Connection& server);

}  // namespace jostle::target::afl

// The numbers are those of AFL++'s include/types.h.
#include "target/afl/handshake.hpp"

#include <cstring>
#include <string_view>

#include "base/format.hpp"
#include "target/afl/edge_map.hpp"
#include "target/operand.hpp"

namespace jostle::target::afl {
namespace {

constexpr std::uint32_t most_dictionary_bytes = 0xFFFFFF;

// Since AFL++ 4.20, the first word starts with one of these.
constexpr std::uint32_t greeting_mark = 0x41464C;  // "AFL", before a byte for the version.
constexpr std::uint32_t error_mark = 0xEFFE;       // Before two bytes for the error.

bool has_bits(std::uint32_t word, std::uint32_t bits) { return (word & bits) == bits; }

std::uint32_t receive_word(const Connection& server) {
  std::uint32_t word = 0;
  std::memcpy(&word, server.receive(sizeof word).data(), sizeof word);
  return word;
}

/// Each entry is a byte that gives its size, and its bytes.
std::vector<std::string> receive_dictionary(const Connection& server) {
  const std::uint32_t size = receive_word(server);
  if (size > most_dictionary_bytes) fail("it announced a dictionary of {} bytes", size);
  const std::string entries = server.receive(size);
  std::vector<std::string> constants;
  for (std::size_t at = 0; at < entries.size();) {
    const std::string_view entry = std::string_view(entries).substr(at + 1, static_cast<std::uint8_t>(entries[at]));
    for (std::string& constant : constants_in(entry)) constants.push_back(std::move(constant));
    at += 1 + entry.size();
  }
  return constants;
}

/// The first word holds the options, and the server waits for an answer only if one of them needs it.
Offer shake_hands_with_options(const Connection& server, std::uint32_t options) {
  constexpr std::uint32_t enabled = 0x80000001;
  constexpr std::uint32_t map_size = 0x40000000;
  constexpr std::uint32_t dictionary = 0x10000000;
  constexpr std::uint32_t shared_input = 0x01000000;
  constexpr std::uint32_t error = 0xF800008F;
  constexpr std::uint32_t set_by_version_2 = 0x0F000000;

  Offer offer;
  if (!has_bits(options, enabled)) return offer;
  if ((options & 0xFF0000FF) == error) fail("it reported the error {}", (options >> 8) & 0xFFFF);
  if (has_bits(options, set_by_version_2)) options &= ~set_by_version_2;
  // Its field has 23 bits. A server whose map is larger leaves it out.
  offer.map_size = has_bits(options, map_size) ? ((options & 0xFFFFFE) >> 1) + 1 : EdgeMap::capacity;
  offer.reads_shared_memory = has_bits(options, shared_input);
  if (const std::uint32_t accepted = options & (dictionary | shared_input); accepted != 0)
    server.send(enabled | accepted);
  if (has_bits(options, dictionary)) offer.constants = receive_dictionary(server);
  return offer;
}

Offer shake_hands_with_version(const Connection& server, std::uint32_t greeting) {
  constexpr std::uint32_t map_size = 0x1;
  constexpr std::uint32_t shared_input = 0x2;
  constexpr std::uint32_t dictionary = 0x800;

  if ((greeting & 0xFF) != 1) fail("it speaks version {} of the protocol, and jostle only 1", greeting & 0xFF);
  server.send(~greeting);
  const std::uint32_t options = receive_word(server);
  Offer offer{.reads_shared_memory = has_bits(options, shared_input)};
  if (has_bits(options, map_size)) offer.map_size = receive_word(server);
  if (has_bits(options, dictionary)) offer.constants = receive_dictionary(server);
  if (receive_word(server) != greeting) fail("it has options that jostle does not know: {:#x}", options);
  return offer;
}

}  // namespace

Offer shake_hands(const Connection& server) {
  const std::uint32_t first = receive_word(server);
  if (first >> 16 == error_mark) fail("it reported the error {}", first & 0xFFFF);
  return first >> 8 == greeting_mark ? shake_hands_with_version(server, first)
                                     : shake_hands_with_options(server, first);
}

}  // namespace jostle::target::afl

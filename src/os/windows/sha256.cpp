#include "os/sha256.hpp"

#include <windows.h>
// It needs the types of windows.h.
#include <bcrypt.h>

#include "base/format.hpp"

namespace jostle::os {

std::array<unsigned char, 32> sha256(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
  auto* const input = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  const bool hashed =
      bytes.size() <= MAXDWORD && BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, 0) == 0 &&
      BCryptHash(algorithm, nullptr, 0, input, static_cast<ULONG>(bytes.size()), digest.data(), digest.size()) == 0;
  BCryptCloseAlgorithmProvider(algorithm, 0);
  if (!hashed) fail("cannot compute the SHA-256 of {} bytes", bytes.size());
  return digest;
}

}  // namespace jostle::os

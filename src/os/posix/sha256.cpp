#include "os/sha256.hpp"

// OpenSSL 3 deprecates these calls for EVP, which spends milliseconds on loading providers at every start.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace jostle::os {

std::array<unsigned char, 32> sha256(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &context);
  return digest;
}

}  // namespace jostle::os

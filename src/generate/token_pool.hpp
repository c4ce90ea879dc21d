#pragma once

#include <array>
#include <cstring>

#include "generate/characters.hpp"
#include "generate/cursor.hpp"
#include "generate/kinds.hpp"

namespace jostle::generation {

/// Short values, made ahead in batches of one kind and each used once. Taking one needs no branch on its kind, which
/// the processor could not predict. For a container the token is its opening bracket.
class TokenPool {
 public:
  TokenPool(const GenerateOptions& options, Random& seeds);

  void put(Cursor& cursor, Kind kind) {
    const auto index = static_cast<std::size_t>(kind);
    if (left_[index] == 0) [[unlikely]]
      refill(kind);
    const Token& token = batches_[index][--left_[index]];
    const std::size_t size = token.size;
    std::memcpy(cursor.at, token.text.data(), max_token);
    cursor.at += size;
  }

 private:
  static constexpr std::size_t max_token = 32;
  static constexpr std::size_t batch_size = 64;

  struct Token {
    std::array<char, 63> text;  ///< Beyond max_token, for the cursor's excess.
    std::uint8_t size;
  };
  using Batch = std::array<Token, batch_size>;
  class Filler;

  void refill(Kind kind);
  void fill_numbers(Filler& filler) const;
  void fill_strings(Filler& filler) const;

  const GenerateOptions& options_;
  const Alphabet& alphabet_;
  Cursor cursor_;
  std::array<std::size_t, all_kinds.size()> left_{};
  std::array<Batch, all_kinds.size()> batches_;
};

}  // namespace jostle::generation

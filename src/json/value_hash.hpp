#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "json/document.hpp"

// Hashes that equal values share, whatever their spelling and the order of their members.
namespace jostle::json {

/// What does not count about one value.
struct Leeway {
  bool is_ignored = false;
  bool is_unordered = false;  ///< For an array.
  bool is_inexact = false;    ///< For a number: all such hash alike.
};

/// The hash of each token from `top` to its end, by id. Linear.
std::vector<std::uint64_t> value_hashes(const Document& document, TokenId top,
                                        const std::function<Leeway(TokenId)>& leeway_of);

std::uint64_t value_hash(const Document& document);

/// One hash from two, in which their order matters.
std::uint64_t combined(std::uint64_t first, std::uint64_t second);

}  // namespace jostle::json

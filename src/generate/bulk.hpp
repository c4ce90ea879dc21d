#pragma once

#include <cstdint>

#include "generate/kinds.hpp"
#include "generate/output.hpp"

namespace jostle::generation {

/// A container whose opening bracket has just been written.
struct OuterContainer {
  Kind kind;
  std::uint32_t levels;  ///< How many more may be opened inside it.
  std::uint64_t end;     ///< The position that its members must not pass.
};

/// The fast path: whole members of any shape, until the next would not fit. An object's names take their tags from
/// `tags`. Not recursive.
void put_bulk(const GenerateOptions& options, Output& output, const OuterContainer& outer, NameTags& tags);

}  // namespace jostle::generation

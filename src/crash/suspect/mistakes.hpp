#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "crash/scan.hpp"

namespace jostle::crash {

/// The kind of every failure to get memory, in whichever runtime.
inline constexpr std::string_view no_memory = "out of memory";

/// A runtime's own words for a programming mistake.
struct Mistake {
  std::string_view kind;
  std::string_view words;  ///< By which it is known.
  std::string place;       ///< What tells it from others of its kind where there is no stack. May be empty.
};

/// `heading` is the line above, which may name the class. Words that one of the `inputs` holds prove nothing.
std::optional<Mistake> mistake_named_in(std::string_view line, std::string_view heading, Words inputs);

}  // namespace jostle::crash

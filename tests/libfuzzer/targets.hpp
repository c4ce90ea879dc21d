#pragma once

#include <span>
#include <string_view>

// Everything of ours that parses, for libFuzzer. corpus/NAME has each target's seeds and every input that broke it.
namespace jostle::fuzz_targets {

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);  ///< Throws std::logic_error where something that must hold does not.
};

std::span<const Target> targets();

}  // namespace jostle::fuzz_targets

#pragma once

#include <cstddef>
#include <cstdint>

#include "jostle/detail/custom_mutation.hpp"

// Including this header in a libFuzzer target makes jostle its custom mutator. It is not part of <jostle/jostle.hpp>.
//
//     #include <jostle/libfuzzer.hpp>
//
//     extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { ... }

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

// Linear in the input. It never fails: what jostle cannot mutate is left to libFuzzer.
// Nothing refers to it but a weak symbol in libFuzzer, so it must be kept by force.
extern "C" [[gnu::used]] inline std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                                                    std::size_t max_size, unsigned seed) {
  return jostle::detail::custom_mutation(data, size, max_size, seed, LLVMFuzzerMutate);
}

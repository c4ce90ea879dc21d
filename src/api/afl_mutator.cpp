// A custom mutator for afl-fuzz, which loads it from AFL_CUSTOM_MUTATOR_LIBRARY. It is not part of the library.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "jostle/detail/custom_mutation.hpp"

namespace {

struct Mutator {
  jostle::Random random;
  std::vector<std::uint8_t> buffer;
};

/// For mutate_byte(), which is passed as a plain function pointer.
thread_local jostle::Random* current_random = nullptr;

/// AFL++ does not lend out its own mutations, as libFuzzer does. This one inserts, replaces or removes a byte.
std::size_t mutate_byte(std::uint8_t* data, std::size_t size, std::size_t max_size) {
  jostle::Random& random = *current_random;
  const auto byte = static_cast<std::uint8_t>(random.below(2) == 0 ? '0' + random.below(10) : ' ' + random.below(95));
  const std::uint64_t kind = random.below(3);
  if (size < max_size && (size == 0 || kind == 0)) {
    const std::size_t at = random.below(size + 1);
    std::copy_backward(data + at, data + size, data + size + 1);
    data[at] = byte;
    return size + 1;
  }
  if (size == 0) return 0;
  const std::size_t at = random.below(size);
  if (size == 1 || kind == 1) {
    data[at] = byte;
    return size;
  }
  std::copy(data + at + 1, data + size, data + at);
  return size - 1;
}

}  // namespace

extern "C" {

void* afl_custom_init(void* /*fuzzer*/, unsigned seed) { return new Mutator{jostle::Random(seed), {}}; }

void afl_custom_deinit(void* mutator) { delete static_cast<Mutator*>(mutator); }

std::size_t afl_custom_fuzz(void* own, const std::uint8_t* input, std::size_t size, std::uint8_t** mutant,
                            const std::uint8_t* /*other_input*/, std::size_t /*other_size*/, std::size_t max_size) {
  auto& [random, buffer] = *static_cast<Mutator*>(own);
  if (buffer.size() <= max_size) buffer.resize(max_size + 1);  // afl-fuzz takes a null pointer for a failure.
  size = std::min(size, max_size);
  std::copy_n(input, size, buffer.data());
  *mutant = buffer.data();
  current_random = &random;
  return jostle::detail::custom_mutation(*mutant, size, max_size, static_cast<unsigned>(random.next()), mutate_byte);
}

}  // extern "C"

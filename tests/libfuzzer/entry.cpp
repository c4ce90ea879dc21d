// One executable for all targets: JOSTLE_FUZZ_TARGET names the one to run.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "libfuzzer/targets.hpp"

namespace {

const jostle::fuzz_targets::Target& chosen_target() {
  const char* const name = std::getenv("JOSTLE_FUZZ_TARGET");
  const auto all = jostle::fuzz_targets::targets();
  const auto found = std::ranges::find(all, name == nullptr ? "" : name, &jostle::fuzz_targets::Target::name);
  if (found == all.end()) throw std::invalid_argument("set JOSTLE_FUZZ_TARGET to the name of a folder in corpus/");
  return *found;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const jostle::fuzz_targets::Target& target = chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}

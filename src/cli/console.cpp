#include "cli/console.hpp"

#include <cstdio>
#include <random>

#include "base/file.hpp"
#include "base/format.hpp"

namespace jostle::cli {

void print(std::string_view text) { write_stream(stdout, "the output", text); }

void print_note(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); }

std::uint64_t choose_seed(std::optional<std::uint64_t> given) {
  if (given) return *given;
  const std::uint64_t seed = std::random_device()();
  print_note(formatted("jostle: --seed {}\n", seed));
  return seed;
}

}  // namespace jostle::cli

// What code calls that was compiled with -fsanitize-coverage=trace-pc,trace-cmp.
//
// This is a member of the library that only a call of __sanitizer_cov_trace_pc draws into a program, and libFuzzer
// defines that too. So these replace the weak definitions of a sanitizer's runtime, and never meet those of a fuzzer.
// weak_callbacks.cpp sees to it that no other name draws it in.
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "target/function/trace.hpp"
#include "target/function/untraced.hpp"

// NOLINTBEGIN(readability-identifier-naming): the linker and the compilers have chosen these names.
extern "C" {
[[gnu::weak]] extern const char __executable_start[];
[[gnu::weak]] extern const char __data_start[];
}

namespace jostle::target::callbacks {

constexpr std::size_t longest_operand = 64;

[[maybe_unused]] const bool is_announced = Trace::has_callbacks = true;

/// Notes the place, and the operands if it is new. What this calls may be instrumented itself, and is not traced.
JOSTLE_UNTRACED void reach(const void* place, const void* operands = nullptr, std::size_t size = 0,
                           std::size_t count = 0) {
  Trace* const trace = Trace::active;
  if (trace == nullptr) return;
  Trace::active = nullptr;
  if (trace->reach(place) && count > 0 && trace->is_at_news()) {
    for (std::size_t at = 0; at < count; ++at)
      trace->add_operand({static_cast<const char*>(operands) + at * size, size});
  }
  Trace::active = trace;
}

/// Of a comparison of memory, only a literal is an operand. Its place is its own address, since one call in the
/// standard library compares them all.
JOSTLE_UNTRACED void reach_literal(const char* text, std::size_t size) {
  if (Trace::active == nullptr || text < __executable_start || text >= __data_start) return;
  if (size > longest_operand) size = longest_operand;
  reach(text, text, strnlen(text, size), 1);
}

JOSTLE_UNTRACED void compare_memory(const void* left, const void* right, std::size_t size) {
  reach_literal(static_cast<const char*>(left), size);
  reach_literal(static_cast<const char*>(right), size);
}

extern "C" {

JOSTLE_UNTRACED void __sanitizer_cov_trace_pc() { reach(__builtin_return_address(0)); }

JOSTLE_UNTRACED void __sanitizer_cov_trace_const_cmp2(std::uint16_t constant, std::uint16_t /*value*/) {
  reach(__builtin_return_address(0), &constant, sizeof constant, 1);
}
JOSTLE_UNTRACED void __sanitizer_cov_trace_const_cmp4(std::uint32_t constant, std::uint32_t /*value*/) {
  reach(__builtin_return_address(0), &constant, sizeof constant, 1);
}
JOSTLE_UNTRACED void __sanitizer_cov_trace_const_cmp8(std::uint64_t constant, std::uint64_t /*value*/) {
  reach(__builtin_return_address(0), &constant, sizeof constant, 1);
}

/// `cases` holds their number, the bits of the value, and then the cases. One on a byte is a parser's.
JOSTLE_UNTRACED void __sanitizer_cov_trace_switch(std::uint64_t /*value*/, const std::uint64_t* cases) {
  if (cases[1] > 8) reach(__builtin_return_address(0), &cases[2], sizeof *cases, cases[0]);
}

// A sanitizer's runtime calls these.
JOSTLE_UNTRACED void __sanitizer_weak_hook_memcmp(void* /*caller*/, const void* left, const void* right,
                                                  std::size_t size, int /*result*/) {
  compare_memory(left, right, size);
}
JOSTLE_UNTRACED void __sanitizer_weak_hook_strncmp(void* /*caller*/, const char* left, const char* right,
                                                   std::size_t size, int /*result*/) {
  compare_memory(left, right, size);
}
JOSTLE_UNTRACED void __sanitizer_weak_hook_strcmp(void* /*caller*/, const char* left, const char* right,
                                                  int /*result*/) {
  compare_memory(left, right, longest_operand);
}

}  // extern "C"
}  // namespace jostle::target::callbacks
// NOLINTEND(readability-identifier-naming)

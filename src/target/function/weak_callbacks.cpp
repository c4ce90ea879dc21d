// Callbacks for comparisons that do nothing, and give way to any others. The linker meets this member of the library
// before callbacks.cpp, so a program whose fuzzer comes later on the link line gets these, and no name twice.
#include "target/function/untraced.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_cmp1() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_cmp2() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_cmp4() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_cmp8() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_cmpf() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_cmpd() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_const_cmp1() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_const_cmp2() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_const_cmp4() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_const_cmp8() {}
JOSTLE_UNTRACED __attribute__((weak)) void __sanitizer_cov_trace_switch() {}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

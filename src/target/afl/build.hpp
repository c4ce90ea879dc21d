#pragma once

#include <string>

namespace jostle::target::afl {

/// How a program was built. AFL++'s compilers leave a text in it for each of these.
struct Build {
  bool is_instrumented = false;
  bool is_deferred = false;    ///< `__AFL_INIT()`.
  bool is_persistent = false;  ///< `__AFL_LOOP()`.
  bool has_driver = false;     ///< Its `main` is AFL++'s, which calls `LLVMFuzzerTestOneInput`.
};

/// All is false for a file that cannot be read. Linear in the size of an executable.
Build build_of(const std::string& file);

}  // namespace jostle::target::afl

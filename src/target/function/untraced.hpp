#pragma once

// Marks a callback of SanitizerCoverage, which must not call itself: jostle may be compiled with the flags of the
// project that holds it.
#ifdef __clang__
#define JOSTLE_UNTRACED __attribute__((no_sanitize("coverage"), visibility("default")))
#else
#define JOSTLE_UNTRACED __attribute__((no_sanitize_coverage, visibility("default")))
#endif

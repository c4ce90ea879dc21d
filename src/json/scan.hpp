#pragma once

#include <bit>

#include "json/document.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// The inner loops of reading a text. Both rely on a NUL at `end`, which std::string provides.
namespace jostle::json {

/// The first byte from `at` that is a quote, a backslash, a control character or not ASCII.
inline const char* skip_plain_text(const char* at, [[maybe_unused]] const char* end) {
#ifdef __SSE2__
  for (; end - at >= 16; at += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    const __m128i marks =
        _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
    // The comparison is signed, so bytes from 0x80 up are below the space too.
    const int found = _mm_movemask_epi8(_mm_or_si128(marks, _mm_cmplt_epi8(bytes, _mm_set1_epi8(' '))));
    if (found != 0) return at + std::countr_zero(static_cast<unsigned>(found));
  }
#endif
  while (static_cast<signed char>(*at) >= ' ' && *at != '"' && *at != '\\') ++at;
  return at;
}

inline const char* skip_spaces(const char* at, [[maybe_unused]] const char* end) {
  while (static_cast<unsigned char>(*at) <= ' ' && is_space(*at)) {
    ++at;
#ifdef __SSE2__
    while (*at == ' ' && end - at >= 16) {
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
      at += std::countr_one(static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')))));
    }
#endif
  }
  return at;
}

}  // namespace jostle::json

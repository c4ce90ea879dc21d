// Part of each executable, never of the library. std::filesystem::path gives out UTF-8, but the libstdc++ of GCC 12
// reads a narrow path with mbrtowc(), which in msvcrt.dll knows no UTF-8. The linker sends those calls here.

#include <cstddef>

#include "base/utf8.hpp"

/// A character beyond U+FFFF takes two calls. The first consumes all but its last byte, and keeps the low surrogate.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size, int* pending) {
  if (*pending != 0) {
    *unit = static_cast<wchar_t>(*pending);
    *pending = 0;
    return 1;
  }
  jostle::Character character = jostle::decode_utf8({bytes, size});
  if (character.size == 0) character = {U'\uFFFD', 1};
  if (character.code <= 0xFFFF) {
    *unit = static_cast<wchar_t>(character.code);
    return character.size;
  }
  *unit = static_cast<wchar_t>(0xD800 + ((character.code - 0x10000) >> 10));
  *pending = static_cast<int>(0xDC00 + (character.code & 0x3FF));
  return character.size - 1;
}

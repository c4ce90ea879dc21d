#include "base/percent.hpp"

#include <charconv>

#include "base/format.hpp"
#include "base/words.hpp"

namespace jostle {

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string out;
  for (const char byte : text) {
    if (is_word_letter(byte) || byte == '-' || byte == '.' || byte == '~' ||
        kept.find(byte) != std::string_view::npos) {
      out += byte;
    } else {
      out += formatted("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return out;
}

std::string percent_decoded(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = &text[at] + 1;
    const bool is_escape =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    out += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return out;
}

}  // namespace jostle

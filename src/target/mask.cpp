#include "target/mask.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"

namespace jostle::target {
namespace {

bool is_number(std::string_view value) { return value.find_first_not_of("0123456789.-") == std::string_view::npos; }

/// How many bytes at the start of the text spell this one: as it is, or escaped for JSON or a URL. 0 if none do.
std::size_t spelling_size(std::string_view text, char byte) {
  const std::string start = lower_case(text.substr(0, 6));
  const auto code = static_cast<unsigned char>(byte);
  if (start.starts_with('\\') && start == formatted("\\u{:04x}", code)) return 6;
  if (start.starts_with('%') && start.starts_with(formatted("%{:02x}", code))) return 3;
  if (text.size() > 1 && text[0] == '\\' && text[1] == byte && !is_word_letter(byte)) return 2;
  return text.starts_with(byte) ? 1 : 0;
}

}  // namespace

bool is_maskable(std::string_view secret) { return secret.size() >= (is_number(secret) ? 12 : 8); }

std::string without_secret(std::string_view text, std::string_view secret) {
  const std::string starts{secret.front(), '\\', '%'};
  std::string out;
  for (std::size_t at = text.find_first_of(starts); at != std::string_view::npos; at = text.find_first_of(starts, at)) {
    std::size_t end = at;
    const bool is_here = std::ranges::all_of(secret, [&](char byte) {
      const std::size_t size = spelling_size(text.substr(end), byte);
      end += size;
      return size > 0;
    });
    if (!is_here) {
      ++at;
      continue;
    }
    out.append(text.substr(0, at)).append(is_number(secret) ? "0" : "{header}");  // A number must stay one, in JSON.
    text.remove_prefix(end);
    at = 0;
  }
  return out.append(text);
}

}  // namespace jostle::target

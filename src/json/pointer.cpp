#include "json/pointer.hpp"

#include <charconv>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/string.hpp"

namespace jostle::json {
namespace {

std::optional<TokenId> element(const Document& document, TokenId array, const std::string& step) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  if (error != std::errc() || end != step.data() + step.size() || (step[0] == '0' && step.size() > 1))
    return std::nullopt;
  for (const TokenId child : document.children(array)) {
    if (index-- == 0) return child;
  }
  return std::nullopt;
}

}  // namespace

Pointer parse_pointer(std::string_view text) {
  if (!text.empty() && text[0] != '/') fail("'{}' is not a JSON Pointer: it must start with '/'", visible(text));
  Pointer pointer;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/') {
      pointer.emplace_back();
    } else if (text[at] != '~') {
      pointer.back() += text[at];
    } else if (++at < text.size() && (text[at] == '0' || text[at] == '1')) {
      pointer.back() += text[at] == '0' ? '~' : '/';
    } else {
      fail("'{}' is not a JSON Pointer: write ~0 for '~' and ~1 for '/' in a name", visible(text));
    }
  }
  return pointer;
}

std::string unescaped_step(std::string step) { return replaced(replaced(std::move(step), "~1", "/"), "~0", "~"); }

void append_step(std::string& pointer, std::string_view step) {
  pointer += '/';
  for (const char byte : step) {
    if (byte == '~' || byte == '/') {
      pointer += byte == '~' ? "~0" : "~1";
    } else {
      pointer += byte;
    }
  }
}

std::optional<TokenId> resolve(const Document& document, const Pointer& pointer) {
  TokenId at = root;
  for (const std::string& step : pointer) {
    const auto child = document.kind(at) == Kind::array ? element(document, at, step) : document.member(at, step);
    if (!child) return std::nullopt;
    at = *child;
  }
  return at;
}

std::string pointer_to(const Document& document, TokenId id) {
  if (document.kind(id) == Kind::key) ++id;
  std::string pointer;
  for (TokenId at = root; at != id;) {
    auto child = document.children(at).begin();
    std::size_t index = 0;
    for (; document[*child].next <= id; ++child) ++index;
    at = *child;
    append_step(pointer, document.is_member(at) ? unescape(document.content(at - 1)) : std::to_string(index));
  }
  return pointer;
}

}  // namespace jostle::json

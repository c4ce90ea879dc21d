#include "json/value_hash.hpp"

#include "base/hash.hpp"
#include "base/random.hpp"
#include "json/number.hpp"
#include "json/string.hpp"

namespace jostle::json {
namespace {

std::uint64_t scalar_hash(const Document& document, TokenId id) {
  const std::uint64_t kind = document[id].kind_bits;
  if (document[id].is_text()) {
    const std::string_view content = document.content(id);
    return has_escape(content) ? hash(unescape(content), kind) : hash(content, kind);
  }
  if (document.kind(id) != Kind::number) return hash(document.text(id), kind);
  const Decimal number = to_decimal(document.text(id));
  return hash(number.digits, hash(number.exponent, number.negative && !number.is_zero() ? 1 : 0));
}

}  // namespace

std::vector<std::uint64_t> value_hashes(const Document& document, TokenId top,
                                        const std::function<Leeway(TokenId)>& leeway_of) {
  std::vector<std::uint64_t> hashes(document.size());
  // Backwards, so that children come before their container.
  for (TokenId id = document[top].next; id-- > top;) {
    const Leeway leeway = leeway_of(id);
    if (!document[id].is_container()) {
      hashes[id] = leeway.is_inexact ? document[id].kind_bits : scalar_hash(document, id);
      continue;
    }
    std::uint64_t sum = 0;
    std::uint64_t index = 0;
    for (const TokenId child : document.children(id)) {
      if (leeway_of(child).is_ignored) continue;
      const std::uint64_t position = leeway.is_unordered ? hashes[child] : index++;
      sum += combined(document.is_member(child) ? hashes[child - 1] : position, hashes[child]);
    }
    hashes[id] = combined(document[id].kind_bits, sum);
  }
  return hashes;
}

std::uint64_t value_hash(const Document& document) {
  return value_hashes(document, root, [](TokenId) { return Leeway(); })[root];
}

std::uint64_t combined(std::uint64_t first, std::uint64_t second) { return Random(first, second).next(); }

}  // namespace jostle::json

#include "schema/equality.hpp"

#include <bit>

#include "base/hash.hpp"
#include "json/number.hpp"
#include "json/string.hpp"
#include "json/value_hash.hpp"
#include "schema/number.hpp"

namespace jostle::schema {

std::string_view unescaped_text(json::Value value, std::string& buffer) {
  const std::string_view content = value.document->content(value.id);
  if (!json::has_escape(content)) return content;
  buffer = json::unescape(content);
  return buffer;
}

std::uint64_t rounded_hash(json::Value value) {
  const json::Document& document = *value.document;
  const json::Token& token = document[value.id];
  std::string buffer;
  if (token.is_text()) return hash(unescaped_text(value, buffer), 1);
  // Adding zero makes -0 into 0.
  if (token.kind() == json::Kind::number) {
    return json::combined(2, std::bit_cast<std::uint64_t>(json::nearest_double(document.text(value.id)) + 0.0));
  }
  if (!token.is_container()) return hash(document.text(value.id));
  std::uint64_t sum = 0;
  std::uint64_t index = 0;
  for (const json::TokenId child : document.children(value.id)) {
    const std::uint64_t position = document.is_member(child) ? rounded_hash({&document, child - 1}) : index++;
    sum += json::combined(position, rounded_hash({&document, child}));
  }
  return json::combined(token.kind_bits, sum);
}

}  // namespace jostle::schema

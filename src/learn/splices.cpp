#include "learn/splices.hpp"

#include <optional>
#include <string>

#include "json/string.hpp"

namespace jostle::learn {

std::string member_text(std::string_view name, std::string_view value) {
  return json::quote(name).append(":").append(value);
}

json::Splice replacing(const json::Document& document, json::TokenId token, std::string_view value) {
  return {document.span(token), std::string(value)};
}

json::Splice setting(const json::Document& document, json::TokenId object, std::string_view name,
                     std::string_view value) {
  if (const std::optional<json::TokenId> known = document.member(object, name))
    return replacing(document, *known, value);
  return appending(document, object, member_text(name, value));
}

json::Splice appending(const json::Document& document, json::TokenId container, std::string_view entries) {
  json::Offset at = document[container].begin + 1;
  for (const json::TokenId child : document.children(container)) at = document[child].end;
  return {{at, at}, std::string(document.children(container).empty() ? "" : ",").append(entries)};
}

}  // namespace jostle::learn

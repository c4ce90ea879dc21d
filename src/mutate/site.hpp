#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "json/document.hpp"

namespace jostle::mutate {

struct Relations;

/// A value, and the variant of a mutagen to try on it.
struct Site {
  const json::Document* document;
  std::span<const json::TokenId> parents;
  json::TokenId token;
  std::string_view choice;
  const Relations* relations = nullptr;  ///< For the sets `references` and `shape`.

  std::string_view text() const { return document->text(token); }
  json::Span span() const { return document->span(token); }
  json::TokenId parent() const { return parents[token]; }
  std::uint32_t choice_as_number() const;

  std::optional<json::TokenId> previous(json::TokenId value) const;
  std::optional<json::TokenId> next(json::TokenId value) const;
  std::optional<json::TokenId> last_child(json::TokenId container) const;
};

}  // namespace jostle::mutate

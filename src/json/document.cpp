#include "json/document.hpp"

#include <algorithm>

#include "json/string.hpp"

namespace jostle::json {
namespace {

/// The first eight bytes that a name stands for, as a number that sorts as they do.
std::uint64_t first_bytes_of(std::string_view content) {
  std::string name = unescape(content);
  name.resize(8);
  std::uint64_t bytes = 0;
  for (const char byte : name) bytes = bytes << 8 | static_cast<unsigned char>(byte);
  return bytes;
}

}  // namespace

std::vector<TokenId> Children::to_vector() const {
  std::vector<TokenId> ids;
  for (const TokenId id : *this) ids.push_back(id);
  return ids;
}

std::optional<TokenId> Document::member(TokenId object, std::string_view name) const {
  if (kind(object) != Kind::object) return std::nullopt;
  for (const TokenId value : children(object)) {
    const std::string_view key = content(value - 1);
    if (has_escape(key) ? unescape(key) == name : key == name) return value;
  }
  return std::nullopt;
}

TokenId Document::token_from(Offset offset) const {
  const auto after = std::ranges::upper_bound(tokens_, offset, {}, &Token::begin);
  return after == tokens_.begin() ? root : static_cast<TokenId>(after - tokens_.begin() - 1);
}

TokenId Document::token_around(Offset offset) const {
  TokenId id = token_from(offset);
  while (id != root && tokens_[id].end <= offset) --id;
  return id;
}

std::vector<TokenId> Document::parents() const {
  std::vector<TokenId> parent(size(), root);
  TokenId open = root;
  for (TokenId id = 1; id < size(); ++id) {
    while (tokens_[open].next <= id) open = parent[open];
    parent[id] = open;
    if (tokens_[id].is_container()) open = id;
  }
  return parent;
}

void sort_members(const Document& document, std::span<TokenId> values) {
  const auto is_before = [&](TokenId left, TokenId right) {
    const int order = compare_strings(document.content(left - 1), document.content(right - 1));
    return order != 0 ? order < 0 : left < right;
  };
  if (values.size() <= 32) {
    std::ranges::sort(values, is_before);
    return;
  }
  // With the start of each name at hand, few comparisons have to fetch it from the source.
  using Named = std::pair<std::uint64_t, TokenId>;
  std::vector<Named> named;
  named.reserve(values.size());
  for (const TokenId value : values) named.emplace_back(first_bytes_of(document.content(value - 1)), value);
  std::ranges::sort(named, [&](Named left, Named right) {
    return left.first != right.first ? left.first < right.first : is_before(left.second, right.second);
  });
  std::ranges::transform(named, values.begin(), &Named::second);
}

Span removal(const Document& document, TokenId first, TokenId last) {
  const std::string_view source = document.source();
  Span span{document.entry(first).begin, document[last].end};
  Offset after = span.end;
  while (is_space(source[after])) ++after;
  if (source[after] == ',') return {span.begin, document[document[last].next].begin};
  while (is_space(source[span.begin - 1])) --span.begin;
  if (source[span.begin - 1] != ',') return {span.begin, after};
  --span.begin;
  while (is_space(source[span.begin - 1])) --span.begin;
  return span;
}

}  // namespace jostle::json

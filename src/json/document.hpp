#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace jostle::json {

using Offset = std::uint32_t;
using TokenId = std::uint32_t;

inline constexpr TokenId root = 0;

/// What a Token can address: a document of this size has fewer than 2^29 tokens.
inline constexpr std::size_t max_document_bytes = (std::size_t{1} << 30) - 2;

enum class Kind : std::uint8_t { null, boolean, number, string, key, array, object };

/// A value or a member's name. Tokens are in source order, so a member's value follows its key.
struct Token {
  Offset begin;
  Offset end;         ///< A container ends after its closing bracket.
  TokenId next : 29;  ///< The first token after everything that this one contains.
  std::uint32_t kind_bits : 3;

  Kind kind() const { return static_cast<Kind>(kind_bits); }
  bool is_container() const { return kind() == Kind::array || kind() == Kind::object; }
  bool is_text() const { return kind() == Kind::string || kind() == Kind::key; }
};

struct Span {
  Offset begin = 0;
  Offset end = 0;

  Offset size() const { return end - begin; }
  bool operator==(const Span&) const = default;
};

inline bool is_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }

/// The values in an array or object, as a range of ids. In an object, the key of value `id` is `id - 1`.
class Children {
 public:
  struct Iterator {
    const Token* tokens;
    TokenId at;  ///< The element, or the member's key.
    TokenId keyed;

    TokenId operator*() const { return at + keyed; }
    void operator++() { at = tokens[at + keyed].next; }
    bool operator==(const Iterator&) const = default;
  };

  Children(const Token* tokens, TokenId parent) : tokens_(tokens), parent_(parent) {}
  Iterator begin() const { return at(parent_ + 1); }
  Iterator end() const { return at(tokens_[parent_].next); }
  bool empty() const { return begin() == end(); }
  std::vector<TokenId> to_vector() const;

 private:
  Iterator at(TokenId id) const { return {tokens_, id, tokens_[parent_].kind() == Kind::object ? 1U : 0U}; }

  const Token* tokens_;
  TokenId parent_;
};

/// The source bytes and a flat array of tokens that point into them. Nothing is converted. Made by parse().
class Document {
 public:
  /// `text` holds the source, or is null if that outlives the document.
  Document(std::string_view source, std::shared_ptr<const std::string> text, std::vector<Token> tokens)
      : source_(source), text_(std::move(text)), tokens_(std::move(tokens)) {}

  std::string_view source() const { return source_; }
  TokenId size() const { return static_cast<TokenId>(tokens_.size()); }
  const Token& operator[](TokenId id) const { return tokens_[id]; }
  Kind kind(TokenId id) const { return tokens_[id].kind(); }
  Span span(TokenId id) const { return {tokens_[id].begin, tokens_[id].end}; }
  std::string_view text(Span span) const { return {source_.data() + span.begin, span.size()}; }
  std::string_view text(TokenId id) const { return text(span(id)); }

  /// What stands between the quotes of a string or key, escapes and all.
  std::string_view content(TokenId id) const { return text(Span{tokens_[id].begin + 1, tokens_[id].end - 1}); }

  Children children(TokenId id) const { return {tokens_.data(), id}; }
  bool is_member(TokenId value) const { return value > 0 && kind(value - 1) == Kind::key; }

  /// A value with its key, if it has one.
  Span entry(TokenId value) const { return {tokens_[is_member(value) ? value - 1 : value].begin, tokens_[value].end}; }

  /// The value of the member with this (unescaped) name. Linear in the number of members.
  std::optional<TokenId> member(TokenId object, std::string_view name) const;

  /// The last token that begins at or before the offset, or the root. Logarithmic.
  TokenId token_from(Offset offset) const;

  /// The innermost token that holds the byte, or the root. Linear in the size of the containers around it.
  TokenId token_around(Offset offset) const;

  /// Each token's container; the root is its own. Linear.
  std::vector<TokenId> parents() const;

 private:
  std::string_view source_;
  std::shared_ptr<const std::string> text_;
  std::vector<Token> tokens_;
};

/// Puts the values of an object's members in the order of their names, by code point. Duplicates keep the
/// order of the source.
void sort_members(const Document& document, std::span<TokenId> values);

/// The bytes to delete so that the children from `first` to `last` leave their container, with one comma.
Span removal(const Document& document, TokenId first, TokenId last);

}  // namespace jostle::json

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/letters.hpp"

// The words, quotations and marks of a message.
namespace jostle::learn::refusals {

/// A short JSON number.
bool is_number(std::string_view text);

/// Whether a program's word may go into a case: a short identifier or number, and so no path, address or command.
bool is_safe(std::string_view text);

struct Term {
  enum class Kind : std::uint8_t { none, bare, quoted, mark };

  Kind kind = Kind::none;
  std::string text;          ///< Without quotes and escapes. A path such as `a.b/c` is one term.
  std::string word;          ///< In lower case. Empty for a quotation, which is data and not the message's wording.
  bool is_attached = false;  ///< No space stands before it.

  bool is(std::string_view list) const { return among(word, list); }
  bool is_bare() const { return kind == Kind::bare; }
  bool is_quoted() const { return kind == Kind::quoted; }
  bool is_text() const { return is_bare() || is_quoted(); }
};

Term bare_term(std::string_view text);
Term mark_term(std::string_view text);

struct Terms {
  std::vector<Term> all;

  std::size_t size() const { return all.size(); }

  /// Beyond either end there is a term of no kind, so a reader can look around freely.
  const Term& operator[](std::size_t at) const;

  /// The first position from `from` with one of these words, or size().
  std::size_t find(std::string_view list, std::size_t from = 0) const;
  bool has(std::string_view list) const { return find(list) < size(); }

  /// The first position from `from` with none of these words.
  std::size_t skip(std::string_view list, std::size_t from) const;

  /// The position after this term, or after the bracket that closes it. A message may be cut before that.
  std::size_t after_group(std::size_t at) const;

  Terms slice(std::size_t begin, std::size_t end) const;
};

/// A line break is the mark "\n".
Terms terms_of(std::string_view text);

}  // namespace jostle::learn::refusals

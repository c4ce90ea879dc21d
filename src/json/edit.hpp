#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "json/document.hpp"

// Edits describe a case against its Document. Any subset of a case's edits is a case too, which is what shrinking
// needs.
namespace jostle::json {

/// Replaces a span of the source. An empty span inserts.
struct Splice {
  Span span;
  std::string text;
};

/// Puts an object's members in another order. The commas and the whitespace around them stay where they are.
struct Reorder {
  TokenId object;
  std::vector<TokenId> values;  ///< All of its members' values, in the new order.
};

/// Inserts spaces before a token until a buffer of `period` bytes ends just before the byte at `anchor` inside it.
struct Align {
  Offset token_begin;
  Offset anchor;
  std::uint32_t period;
  bool from_line;  ///< Buffers are counted from the start of the line, not of the input.
};

/// Pauses the delivery before a byte of the source.
struct Cut {
  Offset offset;
};

using Edit = std::variant<Splice, Reorder, Align, Cut>;
using Edits = std::vector<Edit>;

/// Edits one at a time. A spelling has one for nearly every token, and a list of them is ten times the document.
using EditSink = std::function<void(Edit&&)>;
using EditSource = std::function<void(const EditSink&)>;

Edits collect(const EditSource& source);

/// What a program is given: bytes, and the ascending offsets in them at which delivery pauses.
struct Input {
  std::string bytes;
  std::vector<std::uint32_t> cuts;

  bool operator==(const Input&) const = default;
};

/// The part of the source that an edit is about.
Span span_of(const Document& document, const Edit& edit);

/// Applies the edits, given in any order, and leaves every other byte as it was. Linear, and not recursive.
/// Splices must not overlap; of two that do, the later in the source is dropped. A splice that reaches across the edge
/// of a member cannot be combined with a Reorder of its object.
Input render(const Document& document, std::span<const Edit> edits);
Input render_from(const Document& document, const EditSource& source);

}  // namespace jostle::json

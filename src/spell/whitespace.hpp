#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "json/edit.hpp"

namespace jostle::spell {

/// A place where whitespace may stand, and what stands there now.
struct Gap {
  /// For `before` and `after`, which otherwise hold the neighbouring punctuation.
  static constexpr char edge = '\0';
  static constexpr char scalar = 'x';

  std::string_view text;
  char before = edge;
  char after = edge;
  std::string_view open;  ///< The opening brackets around the gap, outermost first.

  bool after_opening() const { return before == '[' || before == '{'; }
  bool before_closing() const { return after == ']' || after == '}'; }
  bool in_empty() const { return after_opening() && before_closing(); }
  bool after_separator() const { return before == ':' || before == ','; }
};

/// The whitespace that a gap should have. What is neither a constant nor the gap's own is made in `room`.
using Layout = std::function<std::string_view(const Gap& gap, std::string& room)>;

/// One edit for each gap that changes, covering only the bytes that do.
void lay_out(const json::Document& document, const Layout& layout, const json::EditSink& out);

enum class Indent : std::uint8_t { two_spaces, tab };

/// A line break and the indentation of that level. It stops growing at 32 levels, which keeps sizes linear.
std::string_view new_line(std::size_t level, Indent indent);

inline std::string_view compact(const Gap& /*gap*/, std::string& /*room*/) { return {}; }

}  // namespace jostle::spell

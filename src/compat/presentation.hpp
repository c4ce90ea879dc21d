#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "compat/buffer.hpp"
#include "compat/numbers.hpp"
#include "json/document.hpp"

namespace jostle::compat {

enum class Order : std::uint8_t { source, reversed, sorted };
enum class Escapes : std::uint8_t { fewest, unicode, slashes };

/// One way to write a value afresh. The defaults give the compact form.
struct Presentation {
  std::string_view name;
  Order order = Order::source;
  std::string_view line_break;  ///< If there is one, each member and element gets an indented line.
  Escapes escapes = Escapes::fewest;
  Notation notation = Notation::scientific;
  std::string_view before;
  std::string_view after;
};

inline constexpr auto presentations = std::to_array<Presentation>({
    {.name = "compact"},
    {.name = "reversed-keys", .order = Order::reversed},
    {.name = "sorted-keys", .order = Order::sorted},
    {.name = "pretty-lf", .line_break = "\n", .after = "\n"},
    {.name = "pretty-crlf", .line_break = "\r\n", .after = "\r\n"},
    {.name = "escaped-unicode", .escapes = Escapes::unicode},
    {.name = "escaped-slashes", .escapes = Escapes::slashes},
    {.name = "padded-whitespace", .before = " \t\r\n", .after = "\r\n\t "},
    {.name = "numbers-exponent", .notation = Notation::exponent},
    {.name = "numbers-normalized", .notation = Notation::normalized},
});

/// Overwrites `out` with a document from parse_dialect(). Throws Error as soon as that passes `max_bytes`.
void present(Buffer& out, const json::Document& document, const Presentation& presentation, std::uint64_t max_bytes);

/// Whether it differs from the compact one only by escapes, and the document is sure to get none.
bool has_nothing_to_escape(const json::Document& document, const Presentation& presentation);

/// A size that no presentation of the document passes. Far cheaper than writing them to find out.
std::uint64_t size_bound(const json::Document& document);

/// Any text as a JSON string of ASCII characters.
std::string quote_ascii(std::string_view text);

}  // namespace jostle::compat

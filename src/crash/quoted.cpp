#include "crash/quoted.hpp"

#include <map>

#include "crash/formats.hpp"
#include "crash/plain.hpp"

namespace jostle::crash {
namespace {

std::size_t occurrences(std::string_view whole, std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = whole.find(text); at != std::string_view::npos; at = whole.find(text, at + text.size()))
    ++count;
  return count;
}

std::size_t quoted_occurrences(std::string_view plain, std::string_view text) {
  // Two formats may claim one line.
  std::map<const char*, std::size_t> counts;
  for (const std::string_view quote : quotes_in(lines_of(plain))) counts[quote.data()] = occurrences(quote, text);
  std::size_t total = 0;
  for (const auto& count : counts) total += count.second;
  return total;
}

/// They are counted, because `plain` lacks part of the stream: its colours, and the names or markup around a body's
/// text.
bool holds_unquoted(std::string_view stream, std::string_view plain, std::string_view text) {
  return std::max(occurrences(stream, text), occurrences(plain, text)) > quoted_occurrences(plain, text);
}

}  // namespace

Quotes quotes_in(Lines lines) {
  Quotes quotes;
  for (const auto add : {add_python_quotes, add_rich_quotes, add_node_quotes, add_deno_quotes, add_bun_quotes,
                         add_ruby_quotes, add_php_quotes})
    add(lines, quotes);
  return quotes;
}

bool prints(const target::Reply& reply, std::string_view text) {
  return holds(reply.errors, text) || holds(reply.output, text);
}

bool says(const target::Reply& reply, std::string_view text) {
  return (holds(reply.errors, text) && holds_unquoted(reply.errors, without_colour(reply.errors), text)) ||
         (holds(reply.output, text) && holds_unquoted(reply.output, body_text(reply.output), text));
}

}  // namespace jostle::crash

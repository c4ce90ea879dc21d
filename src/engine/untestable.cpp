#include "engine/untestable.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::engine {

std::string shown_start(std::string_view bytes) {
  constexpr std::size_t most_shown_bytes = 200;
  return visible(excerpt(bytes, 0, most_shown_bytes));
}

std::string shown_last_lines(const target::Reply& reply) {
  constexpr std::size_t most_shown_lines = 5;
  std::string text;
  for (const std::string& line : last_lines(reply.errors.empty() ? reply.output : reply.errors, most_shown_lines))
    text += formatted("\n  {}: {}", reply.errors.empty() ? "output" : "stderr", line);
  return text;
}

Untestable fails_as_it_is(const target::Reply& reply) {
  const bool is_late = reply.ending == target::Ending::timed_out;
  return Untestable(formatted("the program fails on the fixture as it is: {}{}", describe_ending(reply),
                              is_late ? "; raise --timeout if it needs longer" : ""),
                    shown_last_lines(reply));
}

}  // namespace jostle::engine

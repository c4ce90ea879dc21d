#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schema/make/graph.hpp"

namespace jostle::schema::make {

inline void append_comma_unless_first(std::string& out) {
  if (out.back() != '{' && out.back() != '[') out += ',';
}

/// Writes the members of an object, without its braces: those that are required, those that are wanted as far as there
/// is room, and then as many of the smallest as it still lacks. `write` writes a member's value. Returns their number.
/// `members` are the shape's children in their order, or at least those that are wanted or in the smallest.
template <typename Members, typename Wanted, typename Write>
std::uint64_t write_members(const Shape& shape, const Members& members, std::string& out, const Wanted& is_wanted,
                            const Write& write) {
  std::uint64_t count = shape.required_count;
  std::vector<const Child*> passed_over;
  const auto put = [&](const Child& member) {
    append_comma_unless_first(out);
    out += member.key;
    write(member);
  };
  for (const Child& member : members) {
    if (member.presence == Presence::required) {
      put(member);
    } else if (member.presence == Presence::optional && count < shape.rules.size.most && is_wanted(member)) {
      put(member);
      ++count;
    } else if (member.is_in_smallest) {
      passed_over.push_back(&member);
    }
  }
  for (std::size_t next = 0; count < shape.rules.size.least; ++count) put(*passed_over[next++]);
  return count;
}

}  // namespace jostle::schema::make

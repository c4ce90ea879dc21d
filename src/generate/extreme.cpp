#include "generate/extreme.hpp"

#include <bit>

namespace jostle::generation {
namespace {

constexpr std::uint64_t least_room = 128;

/// Each long part takes at most this fraction of the room, so that it never crowds out a small document.
constexpr std::uint64_t extreme_share = 8;

/// From 0 to `most`: every order of magnitude is as likely as any other, and so is `most` itself.
std::uint64_t any_scale(Random& random, std::uint64_t most) {
  const auto widest = static_cast<std::uint64_t>(std::bit_width(most));
  const std::uint64_t width = random.below(widest + 2);
  return width > widest ? most : std::min(most, random.next() & ((Word{1} << width) - 1));
}

struct ExtremeWriter {
  const GenerateOptions& options;
  Output& output;
  OpenContainers& containers;
  std::uint64_t end;

  /// Not counting the brackets that the open containers need.
  std::uint64_t room() const { return end - output.position() - containers.depth(); }
  bool one_in(std::uint64_t odds) const { return output.random().below(odds) == 0; }
  std::uint64_t up_to(std::uint64_t limit) const {
    return any_scale(output.random(), std::min(limit, room() / extreme_share));
  }

  void put_member() const {
    const std::uint64_t gap = up_to(options.max_whitespace_size);
    put_lead(gap, one_in(4) ? up_to(options.max_string_size - containers.top().tags.width()) : 0);
    Bits bits = output.cursor().draw();
    switch (const Kind kind = containers.draw_kind(bits)) {
      case Kind::null: output.put_short("null"); break;
      case Kind::boolean: output.put_short(one_in(2) ? "true" : "false"); break;
      case Kind::number: output.put_number(1 + up_to(options.max_number_size - 1)); break;
      case Kind::string: output.put_string(up_to(options.max_string_size)); break;
      default: put_container(kind);
    }
  }

  void put_lead(std::uint64_t gap, std::uint64_t name_extra) const {
    if (!containers.top().empty) output.put(',');
    output.put_whitespace(gap);
    containers.count_member();
    if (containers.top().kind == Kind::array) return;
    output.put_name(containers.top().tags, name_extra);
    output.put(':');
  }

  void put_container(Kind kind) const {
    // Wide ones only near the top: within each other they would never end.
    if (containers.depth() < 2 && one_in(2)) return open(kind, up_to(NameTags::capacity(2)));
    const KindOdds odds(options.weights, is_container);
    open(kind, 1);
    for (std::uint64_t more = up_to(containers.levels_left()); more > 0 && room() >= least_room; --more) {
      put_lead(0, 0);
      Bits bits = output.cursor().draw();
      open(odds.pick(bits), 1);
    }
  }

  void open(Kind kind, std::uint64_t members) const {
    output.put(opener(kind));
    containers.push_wide(kind, members, output.random().next());
  }
};

}  // namespace

void put_extreme(const GenerateOptions& options, Output& output, OpenContainers& containers, std::uint64_t end) {
  const ExtremeWriter writer{options, output, containers, end};
  if (writer.room() >= least_room) writer.put_member();
}

}  // namespace jostle::generation

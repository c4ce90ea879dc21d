#include "generate/bulk.hpp"

#include "generate/edge_values.hpp"
#include "generate/extreme.hpp"
#include "generate/open_containers.hpp"
#include "generate/punctuation.hpp"
#include "generate/token_pool.hpp"

namespace jostle::generation {
namespace {

/// Writes each member without asking whether it fits, and takes it back if not. That spares every token a size check.
class BulkWriter {
 public:
  BulkWriter(const GenerateOptions& options, Output& output, const OuterContainer& outer, const NameTags& tags)
      : options_(options),
        output_(output),
        alphabet_(alphabet_for(options.ascii, options.lines)),
        punctuation_(punctuation_for(options.max_whitespace_size, options.lines)),
        leads_{&punctuation_.commas, &punctuation_.gaps},
        end_(outer.end),
        containers_(options, outer, tags),
        tokens_(options, output.random()) {}

  /// Returns the outer container's tags.
  NameTags run() {
    for (Pause pause = Pause::buffer_full; pause != Pause::end; pause = put_block()) {
      if (pause == Pause::extreme_due) put_extreme(options_, output_, containers_, end_);
      output_.make_room();
    }
    for (; containers_.depth() > 0; containers_.pop()) output_.put(closer(containers_.top().kind));
    return containers_.top().tags;
  }

 private:
  enum class Pause : std::uint8_t { none, buffer_full, extreme_due, end };

  /// One member in 2^9 is an extreme one.
  static constexpr unsigned extreme_bits = 9;

  /// One call that is not inlined would put the cursor in memory. clang flattens a single level, so the next is marked.
  [[gnu::flatten]] Pause put_block() {
    Cursor cursor = output_.cursor();
    const char* const full = cursor.at + output_.until_full();
    start_ = cursor.at;
    allowed_ = end_ - output_.position();
    Pause pause = Pause::none;
    while (pause == Pause::none && cursor.at < full)
      pause = containers_.top().members_left == 0 ? close(cursor) : put_member(cursor);
    output_.cursor() = cursor;
    return pause == Pause::none ? Pause::buffer_full : pause;
  }

  /// Keeps what was written since the mark, unless it leaves no room for the closing brackets.
  bool keep(Cursor& cursor, char* mark, std::uint64_t brackets) const {
    if (static_cast<std::uint64_t>(cursor.at - start_) + brackets <= allowed_) return true;
    cursor.at = mark;
    return false;
  }

  Pause close(Cursor& cursor) {
    char* const mark = cursor.at;
    Bits bits = cursor.draw();
    put_one_of(cursor, punctuation_.gaps, bits);
    cursor.put(closer(containers_.top().kind));
    if (!keep(cursor, mark, containers_.depth() - 1)) return Pause::end;
    containers_.pop();
    return Pause::none;
  }

  Pause put_member(Cursor& cursor) {
    char* const mark = cursor.at;
    Bits bits = cursor.draw();
    if (bits.take(extreme_bits) == 0) return Pause::extreme_due;
    const Kind kind = containers_.draw_kind(bits);
    OpenContainers::Frame& parent = containers_.top();
    put_one_of(cursor, *leads_[parent.empty ? 1 : 0], bits);
    if (parent.kind == Kind::object) {
      put_name(cursor, parent);
      put_one_of(cursor, punctuation_.colons, bits);
    }
    tokens_.put(cursor, kind);
    if (!keep(cursor, mark, containers_.depth() + (is_container(kind) ? 1 : 0))) return Pause::end;
    containers_.count_member();
    if (is_container(kind)) containers_.push_usual(kind, cursor.draw());
    return Pause::none;
  }

  [[gnu::always_inline]] void put_name(Cursor& cursor, OpenContainers::Frame& object) const {
    Bits bits = cursor.draw();
    const std::uint32_t style = bits.take(6);
    const std::uint64_t extra = std::min<std::uint64_t>(bits.take(3), options_.max_string_size - object.tags.width());
    if (style < 2 && object.empty) return cursor.put(edge_name(bits.take(8), options_));
    cursor.put('"');
    if (style < 8) {
      put_piece(cursor, alphabet_, extra, bits);
    } else {
      put_plain(cursor, extra, bits);
    }
    object.tags.put_next(cursor);
    cursor.put('"');
  }

  const GenerateOptions& options_;
  Output& output_;
  const Alphabet& alphabet_;
  const Punctuation& punctuation_;
  std::array<const Spellings*, 2> leads_;  ///< What comes before a later member, and before the first.
  std::uint64_t end_;
  const char* start_ = nullptr;  ///< Of the current block,
  std::uint64_t allowed_ = 0;    ///< and the bytes from there to the end.
  OpenContainers containers_;
  TokenPool tokens_;
};

}  // namespace

void put_bulk(const GenerateOptions& options, Output& output, const OuterContainer& outer, NameTags& tags) {
  tags = BulkWriter(options, output, outer, tags).run();
}

}  // namespace jostle::generation

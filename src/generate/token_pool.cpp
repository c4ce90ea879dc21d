#include "generate/token_pool.hpp"

#include "generate/edge_values.hpp"
#include "generate/number.hpp"
#include "generate/text.hpp"

namespace jostle::generation {

TokenPool::TokenPool(const GenerateOptions& options, Random& seeds)
    : options_(options), alphabet_(alphabet_for(options.ascii, options.lines)), cursor_(nullptr, seeds) {}

/// Fills a batch with one style of token after another, in a random order of places.
class TokenPool::Filler {
 public:
  Filler(Batch& batch, Cursor source) : cursor_(source), batch_(batch) {
    Bits bits = cursor_.draw();
    place_ = bits.take(16);
    stride_ = bits.take(16) | 1;
  }

  template <typename Put>
  void add(std::size_t count, Put put_token) {
    // Copies, because a write of text could alias any member.
    Cursor cursor = cursor_;
    std::size_t place = place_;
    for (left_ -= count; count > 0; --count) {
      Token& token = batch_[(place += stride_) % batch_size];
      cursor.at = token.text.data();
      put_token(cursor, cursor.draw());
      token.size = static_cast<std::uint8_t>(cursor.at - token.text.data());
    }
    cursor_ = cursor;
    place_ = place;
  }

  std::size_t left() const { return left_; }
  Cursor cursor() const { return cursor_; }

 private:
  Cursor cursor_;
  Batch& batch_;
  std::size_t left_ = batch_size;
  std::size_t place_;
  std::size_t stride_;  ///< Odd, so that it visits every place.
};

void TokenPool::fill_numbers(Filler& filler) const {
  const std::uint64_t longest = std::min(options_.max_number_size, short_number_size);
  const std::uint32_t range = options_.max_number_range;
  filler.add(4, [&](Cursor& cursor, Bits bits) { cursor.put(edge_number(bits.take(8), options_)); });
  filler.add(12, [&](Cursor& cursor, Bits bits) {
    const std::uint64_t size = 1 + bits.below(longest);
    put_short_number(cursor, draw_number(bits, size, range, draw_exponent(cursor.draw(), range)));
  });
  filler.add(filler.left(), [&](Cursor& cursor, Bits bits) {
    const std::uint64_t size = 1 + bits.below(longest);
    put_short_number(cursor, draw_number(bits, size, range, {}));
  });
}

void TokenPool::fill_strings(Filler& filler) const {
  const auto quoted = [&](std::uint64_t longest, auto put_content) {
    return [sizes = std::min(options_.max_string_size, longest) + 1, put_content](Cursor& cursor, Bits bits) {
      const std::uint64_t size = bits.below(sizes);
      cursor.put('"');
      put_content(cursor, size, bits);
      cursor.put('"');
    };
  };
  filler.add(2, [&](Cursor& cursor, Bits bits) { cursor.put(edge_string(bits.take(8), options_)); });
  filler.add(
      3, quoted(max_token - 2, [&](Cursor& cursor, std::uint64_t size, Bits) { put_text(cursor, alphabet_, size); }));
  filler.add(32, quoted(piece_size, [&](Cursor& cursor, std::uint64_t size, Bits bits) {
               put_piece(cursor, alphabet_, size, bits);
             }));
  filler.add(filler.left(), quoted(max_token - 2, [](Cursor& cursor, std::uint64_t size, Bits bits) {
               put_plain(cursor, size, bits);
             }));
}

[[gnu::flatten]] void TokenPool::refill(Kind kind) {
  static constexpr CharacterForm null = form_of("null");
  static constexpr std::array booleans = {form_of("true"), form_of("false")};
  const auto put_boolean = [](Cursor& cursor, Bits bits) {
    const CharacterForm& token = booleans[bits.take(1)];
    cursor.put(token.base, token.size);
  };
  Filler filler(batches_[static_cast<std::size_t>(kind)], cursor_);
  switch (kind) {
    case Kind::null: filler.add(batch_size, [](Cursor& cursor, Bits) { cursor.put(null.base, null.size); }); break;
    case Kind::boolean: filler.add(batch_size, put_boolean); break;
    case Kind::number: fill_numbers(filler); break;
    case Kind::string: fill_strings(filler); break;
    default: filler.add(batch_size, [kind](Cursor& cursor, Bits) { cursor.put(opener(kind)); });
  }
  cursor_ = filler.cursor();
  left_[static_cast<std::size_t>(kind)] = batch_size;
}

}  // namespace jostle::generation

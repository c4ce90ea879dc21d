#include "generate/output.hpp"

namespace jostle::generation {
namespace {

constexpr std::size_t block_size = std::size_t{64} << 10;

}  // namespace

Output::Output(const GenerateOptions& options, const Write& write)
    : write_(write),
      alphabet_(alphabet_for(options.ascii, options.lines)),
      number_range_(options.max_number_range),
      buffer_(std::make_unique_for_overwrite<char[]>(block_size + room)),
      full_(buffer_.get() + block_size),
      random_(options.seed, options.index),
      cursor_(buffer_.get(), random_) {}

void Output::flush() {
  const std::string_view block(buffer_.get(), cursor_.at);
  if (!block.empty()) write_(block);
  flushed_ += block.size();
  cursor_.at = buffer_.get();
}

template <typename Put>
void Output::in_parts(std::uint64_t size, Put put_part) {
  while (size > 0) {
    const std::uint64_t part = std::min<std::uint64_t>(size, room / 2);
    make_room();
    Cursor cursor = cursor_;
    put_part(cursor, part);
    cursor_ = cursor;
    size -= part;
  }
}

void Output::put(char byte) {
  make_room();
  cursor_.put(byte);
}

void Output::put_short(std::string_view text) {
  make_room();
  cursor_.put(text);
}

void Output::put_whitespace(std::uint64_t size) {
  in_parts(size, [&](Cursor& cursor, std::uint64_t part) { generation::put_whitespace(cursor, alphabet_, part); });
}

void Output::put_content(std::uint64_t size) {
  in_parts(size, [&](Cursor& cursor, std::uint64_t part) { put_text(cursor, alphabet_, part); });
}

void Output::put_string(std::uint64_t content_size) {
  put('"');
  put_content(content_size);
  put('"');
}

void Output::put_name(NameTags& tags, std::uint64_t extra) {
  put('"');
  put_content(extra);
  tags.put_next(cursor_);
  put('"');
}

void Output::put_number(std::uint64_t size) {
  const Exponent exponent = random_.below(4) == 0 ? draw_exponent(cursor_.draw(), number_range_) : Exponent{};
  const NumberShape shape = draw_number(cursor_.draw(), size, number_range_, exponent);
  if (shape.sign > 0) put('-');
  put(shape.first_digit);
  in_parts(shape.integer - 1, put_digits);
  if (shape.fraction > 0) {
    put('.');
    in_parts(shape.fraction - 1, put_digits);
  }
  make_room();
  put_exponent(cursor_, shape.exponent);
}

}  // namespace jostle::generation

#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "generate/number.hpp"
#include "generate/text.hpp"
#include "jostle/generate.hpp"

namespace jostle::generation {

/// A document on its way to the caller, through a buffer small enough to stay in the cache. Tokens may have any size.
class Output {
 public:
  using Write = std::function<void(std::string_view)>;

  /// What a cursor may write after make_room(), counting the excess of its last word.
  static constexpr std::size_t room = 512;

  Output(const GenerateOptions& options, const Write& write);

  Cursor& cursor() { return cursor_; }
  Random& random() { return random_; }
  std::uint64_t position() const { return flushed_ + static_cast<std::uint64_t>(cursor_.at - buffer_.get()); }

  /// The bytes that fit before make_room() flushes.
  std::ptrdiff_t until_full() const { return full_ - cursor_.at; }
  void make_room() {
    if (until_full() <= 0) flush();
  }
  void flush();

  void put(char byte);
  void put_short(std::string_view text);
  void put_whitespace(std::uint64_t size);
  void put_string(std::uint64_t content_size);
  void put_number(std::uint64_t size);

  /// `extra` bytes of text and the next tag, in quotes.
  void put_name(NameTags& tags, std::uint64_t extra);

 private:
  template <typename Put>
  void in_parts(std::uint64_t size, Put put_part);
  void put_content(std::uint64_t size);

  const Write& write_;
  const Alphabet& alphabet_;
  std::uint32_t number_range_;
  std::unique_ptr<char[]> buffer_;  // A vector would clear it for every small document.
  char* full_;
  std::uint64_t flushed_ = 0;
  Random random_;
  Cursor cursor_;
};

}  // namespace jostle::generation

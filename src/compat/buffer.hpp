#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

namespace jostle::compat {

/// Collects a text of millions of small pieces. Unlike std::string's, its appends are inline and write no terminator.
class Buffer {
 public:
  std::string_view text() const { return {storage_.data(), size_}; }
  void clear() { size_ = 0; }

  void add(char byte) { *extend(1) = byte; }
  void add(std::string_view piece) { piece.copy(extend(piece.size()), piece.size()); }

  /// The same for a piece of `whole`. Most are short, and a copy of a fixed size needs no call.
  void add_part(std::string_view piece, std::string_view whole) {
    const char* const from = std::to_address(piece.begin());
    if (piece.size() > short_piece || std::to_address(whole.end()) - from < std::ptrdiff_t{short_piece})
      return add(piece);
    std::memcpy(extend(piece.size()), from, short_piece);
  }

  void add_spaces(std::size_t count) { std::fill_n(extend(count), count, ' '); }

 private:
  static constexpr std::size_t short_piece = 32;

  /// Leaves room for a short piece beyond the end.
  char* extend(std::size_t count) {
    size_ += count;
    if (size_ + short_piece > storage_.size()) grow();
    return &storage_[size_ - count];
  }

  /// The capacity doubles as usual, but memory is touched only a little ahead of its use.
  [[gnu::noinline]] void grow() { storage_.resize(size_ + 4096); }

  std::string storage_;
  std::size_t size_ = 0;
};

}  // namespace jostle::compat

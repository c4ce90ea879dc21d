#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"

// A spelling of a large document is made of millions of short pieces of text.
namespace jostle::json {

/// Appends pieces without a call for each: it copies a whole block, and counts only the piece.
class PieceWriter {
 public:
  explicit PieceWriter(std::size_t likely_size) { bytes_.reserve(likely_size + block); }

  std::string_view bytes() const { return {bytes_.data(), size_}; }

  void append(std::string_view text, Span piece) {
    const std::size_t count = piece.size();
    if (size_ + count + block > bytes_.size()) grow(count + block);
    if (count <= block && piece.begin + block <= text.size()) {
      std::memcpy(&bytes_[size_], &text[piece.begin], block);
    } else {
      std::memcpy(&bytes_[size_], text.data() + piece.begin, count);
    }
    size_ += count;
  }

  std::string finish() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  static constexpr std::size_t block = 16;

  /// In steps, so that room which is never used is never touched.
  [[gnu::noinline]] void grow(std::size_t count) {
    constexpr std::size_t step = 64U << 10;
    bytes_.resize(std::max(size_ + count, std::min(size_ + step, bytes_.capacity())));
  }

  std::string bytes_;
  std::size_t size_ = 0;
};

/// Keeps pieces in pages, since one buffer that grows would leave holes in the heap as large as itself.
class PieceStore {
 public:
  struct Piece {
    std::uint16_t page = 0;
    std::uint16_t begin = 0;
    Offset size = 0;
  };

  Piece add(std::string_view text) {
    if (pages_.empty() || pages_.back().size() + text.size() > page_bytes) {
      if (pages_.size() > UINT16_MAX) throw std::bad_alloc();
      pages_.emplace_back();
      if (pages_.size() > 1) pages_.back().reserve(page_bytes);  // Most renderings need only a part of the first.
    }
    std::string& page = pages_.back();
    const Piece piece{static_cast<std::uint16_t>(pages_.size() - 1), static_cast<std::uint16_t>(page.size()),
                      static_cast<Offset>(text.size())};
    page += text;
    return piece;
  }

  std::string_view text(Piece piece) const { return {pages_[piece.page].data() + piece.begin, piece.size}; }
  void write(Piece piece, PieceWriter& out) const {
    out.append(pages_[piece.page], {piece.begin, piece.begin + piece.size});
  }

 private:
  static constexpr std::size_t page_bytes = UINT16_MAX;

  std::vector<std::string> pages_;
};

}  // namespace jostle::json

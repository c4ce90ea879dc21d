#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "target/spec.hpp"

namespace jostle::target {

/// Replaces `out` with the framed message, and returns the offset of its body.
std::size_t frame(Framing framing, std::string_view body, std::string& out);

/// Takes messages from the front of a buffer that grows. Linear, however the bytes arrive.
class Unframer {
 public:
  explicit Unframer(Framing framing) : framing_(framing) {}

  /// The next body, if all of it is there. A line keeps its line break. Where a header should be and something else
  /// is, that text is the message, so that whoever judges it sees what the program wrote.
  std::optional<std::string> take(std::string& buffer);

 private:
  std::optional<std::string> take_counted(std::string& buffer);
  std::string cut(std::string& buffer, std::size_t begin, std::size_t end);

  Framing framing_;
  std::size_t searched_ = 0;  ///< For line breaks.
  std::size_t line_ = 0;      ///< Where the header line that is being read begins, or the body.
  std::optional<std::uint64_t> length_;
  bool in_body_ = false;
};

}  // namespace jostle::target

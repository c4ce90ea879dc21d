#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/coverage.hpp"

// What a driver writes. drivers/README.md has the protocol.
namespace jostle::target {

struct Frame {
  enum class Kind : std::uint8_t {
    ready,
    failed,
    value,
    text,
    raised,
    refused,
    unsent,
    exited,
    killed,
    measuring,
    coverage,
    done,
    last
  };

  Kind kind;
  int number = 0;
  std::string bytes;
  std::string printed;  ///< What came between the frame before and this one.
};

/// Finds the frames in a growing output, each byte of which it looks at about once.
class FrameReader {
 public:
  explicit FrameReader(std::string marker) : marker_(std::move(marker)) {}

  /// The next frame, if all of it is there. Otherwise it drops from the output what has been taken. A marker that no
  /// header follows is printed text.
  std::optional<Frame> take(std::string& output);

  /// Leaves of the last output what was printed, if a frame follows that was too large to be read to its end.
  void drop_unfinished(std::string& output) const { output.resize(std::min(output.size(), output.find(marker_))); }

 private:
  std::string marker_;
  std::size_t taken_ = 0;
  std::size_t searched_ = 0;  ///< No frame begins between taken_ and this.
};

/// Nothing if it is not what the protocol says.
std::optional<Coverage> read_coverage(std::string text);

}  // namespace jostle::target

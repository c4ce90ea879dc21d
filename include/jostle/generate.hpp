#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jostle/error.hpp"

// Random documents of an exact size.
//
//     std::string noise = jostle::generate({.size = 4096, .seed = 7});
namespace jostle {

enum class Root : std::uint8_t { any, object, array };

/// How often each kind of value is drawn, relative to the others. A kind of weight 0 appears only as a chosen Root.
struct Weights {
  std::uint32_t null = 1;
  std::uint32_t boolean = 2;
  std::uint32_t number = 6;
  std::uint32_t string = 7;
  std::uint32_t array = 2;
  std::uint32_t object = 2;
};

/// Equal options give equal bytes on every platform, though not in every version of jostle. Sizes are in bytes.
struct GenerateOptions {
  std::uint64_t size = 0;
  std::uint64_t seed = 0;
  std::uint64_t index = 0;                 ///< Which of the seed's independent documents to make.
  std::uint32_t max_depth = 1024;          ///< Containers within each other: `1` has depth 0, `[[]]` has 2.
  std::uint64_t max_string_size = 2048;    ///< Between the quotes, as written. Also for member names.
  std::uint64_t max_number_size = 32;      ///< With sign and exponent.
  std::uint32_t max_number_range = 308;    ///< Every number's magnitude is below ten to this power.
  std::uint64_t max_whitespace_size = 24;  ///< In one run.
  bool bom = false;                        ///< Start with a byte order mark, which counts towards the size.
  bool ascii = false;                      ///< Other characters appear only as escapes.
  bool lines = false;                      ///< No raw LF, CR, U+0085, U+2028 or U+2029.
  Root root = Root::any;
  Weights weights = {};
};

/// A valid document of exactly `options.size` bytes, with unique member names. Linear in the size.
/// Throws Error if the options cannot be met, which never depends on the seed or the index.
std::string generate(const GenerateOptions& options);

/// The same bytes in pieces, in memory that does not grow with the size. An Error comes before the first piece.
/// An exception from `write` ends the call and reaches the caller.
void generate(const GenerateOptions& options, const std::function<void(std::string_view)>& write);

/// Changes single bytes of any text and takes the changes back. The result is seldom valid JSON.
class ByteMutator {
 public:
  /// Each `index` gives an independent series of changes for the same seed. Constant time.
  ByteMutator(std::string bytes, std::uint64_t seed, std::uint64_t index = 0);

  /// Gives one byte another value and returns its offset. Constant time. Throws Error if there are no bytes.
  std::size_t mutate();

  /// Takes back the last `count` changes, or all if there are fewer, each in constant time. Later changes are new
  /// draws, not repeats.
  void undo(std::size_t count = 1);

  const std::string& bytes() const { return bytes_; }

  /// The changes that are in effect.
  std::size_t steps() const { return history_.size(); }

 private:
  struct Change {
    std::size_t offset;
    char before;
  };

  std::string bytes_;
  std::vector<Change> history_;
  std::uint64_t series_;
  std::uint64_t draws_ = 0;
};

}  // namespace jostle

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "jostle/error.hpp"

// Documents that differ from yours in one way.
//
//     for (std::string_view mutant : jostle::mutants(order_json, {.count = 10, .seed = 1})) parse_order(mutant);
namespace jostle {

namespace detail {
struct Recipe;
}

/// A value in the document being mutated. The views last for the call that they are passed to.
struct Element {
  std::string_view pointer;  ///< A JSON Pointer; empty for the root.
  std::string_view json;     ///< Its text, as it is written.
};

/// Says which mutations are possible. It never changes, and is cheap to copy. Each function is linear in the
/// mutagens that it combines, calls none of your functions, and throws Error for a bad argument.
class Mutagen {
 public:
  /// Built-in mutagens, named as for `jostle mutate --only`: "classic", or "remove,numbers".
  explicit Mutagen(std::string_view names);

  /// Your own. It is called once for each value, and returns the JSON texts that may take its place.
  explicit Mutagen(std::function<std::vector<std::string>(const Element&)> replacements);

  /// Without these built-in mutagens.
  Mutagen without(std::string_view names) const;

  /// Only in, or not in, the values that match: a JSON Pointer in which `*` is one level and `**` any number.
  Mutagen at(std::string_view pattern) const;
  Mutagen except(std::string_view pattern) const;

  /// Only at the values that the predicate accepts.
  Mutagen where(std::function<bool(const Element&)> predicate) const;

  /// At each value only with this probability, from 0 to 1, decided by the seed.
  Mutagen with_probability(double probability) const;

  /// One of these mutations, then one of `next` on the result. A step that finds nothing to mutate is passed over.
  /// Only the last step may be malformed or ambiguous.
  Mutagen then(const Mutagen& next) const;

  /// A chain of this mutagen, from 1 to 1,000 steps long.
  Mutagen repeated(std::size_t times) const;

  /// The mutations of both.
  Mutagen operator+(const Mutagen& other) const;

 private:
  friend class Mutants;
  explicit Mutagen(detail::Recipe recipe);

  std::shared_ptr<const detail::Recipe> recipe_;
};

/// None adds a byte order mark.
enum class Encoding : std::uint8_t { utf8, utf16le, utf16be, utf32le, utf32be };

inline constexpr std::uint64_t all_mutants = std::numeric_limits<std::uint64_t>::max();

struct MutateOptions {
  std::uint64_t count = 10;  ///< Fewer come if fewer exist.
  std::uint64_t seed = 0;
  Mutagen mutagen = Mutagen("valid");
  Encoding encoding = Encoding::utf8;
};

/// A range that can be read once. Each mutant is made when it is reached, and its view lasts until the next.
class Mutants {
 public:
  class Iterator {
   public:
    using value_type = std::string_view;
    using difference_type = std::ptrdiff_t;

    std::string_view operator*() const { return range_->current_; }
    Iterator& operator++() {
      range_->advance();
      return *this;
    }
    void operator++(int) { range_->advance(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return range_->done_; }

   private:
    friend class Mutants;
    explicit Iterator(Mutants* range) : range_(range) {}

    Mutants* range_;
  };

  Mutants(Mutants&& other) noexcept;
  Mutants& operator=(Mutants&& other) noexcept;
  ~Mutants();

  /// This makes the first mutant, and `++` the next. In a chain, each step parses the document again and can throw
  /// as mutants() does.
  Iterator begin();
  static std::default_sentinel_t end() { return {}; }

 private:
  friend Mutants mutants(std::string_view json, const MutateOptions& options);
  class State;

  Mutants(std::string_view json, const MutateOptions& options);
  void advance();

  std::unique_ptr<State> state_;
  std::string_view current_;
  bool started_ = false;
  bool done_ = false;
};

/// Mutants that differ in value from each other and from the document (those of "reorder" only in member order). Unless
/// there is a chain, each is equally likely. A seed gives the same ones on every platform.
/// The call is linear in the document, which it copies; a mutant then costs about one more copy.
/// Throws Error if the document, or what a mutagen of yours returns, is not JSON. Your own exceptions pass through.
Mutants mutants(std::string_view json, const MutateOptions& options = {});

}  // namespace jostle

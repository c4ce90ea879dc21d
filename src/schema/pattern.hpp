#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace jostle::schema {

/// An ECMA-262 regular expression with the `u` flag. Threads may share one.
class Pattern {
 public:
  /// Throws Error with the cause if it is malformed.
  explicit Pattern(std::string source);

  const std::string& source() const { return source_; }

  /// The bytes that its compiled form takes.
  std::size_t memory() const;

  /// Whether it matches anywhere in the UTF-8 text. Nothing if that takes too many steps, if the text is not UTF-8, or
  /// if the pattern is beyond PCRE2, as a lookbehind of varying length is.
  std::optional<bool> search(std::string_view text) const;

 private:
  std::string source_;
  std::shared_ptr<void> code_;
};

}  // namespace jostle::schema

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

  /// Whether it matches anywhere in the UTF-8 text. Nothing if that takes too many steps, or the text is not UTF-8.
  std::optional<bool> search(std::string_view text) const;

 private:
  std::string source_;
  std::shared_ptr<void> code_;
};

}  // namespace jostle::schema

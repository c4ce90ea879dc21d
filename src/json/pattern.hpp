#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/pointer.hpp"

namespace jostle::json {

/// A JSON Pointer in which the step `*` stands for one level and `**` for any number of levels, none included.
/// `~2` is a star in a name.
class Pattern {
 public:
  /// Throws Error if the text is not a pointer.
  explicit Pattern(std::string_view text);

  const std::string& text() const { return text_; }
  /// Its steps, where a wildcard and a name that looks like one are the same.
  const Pointer& steps() const { return steps_; }
  bool matches(const Pointer& pointer) const;

  /// The values that it matches, in source order. Linear in the document times the pattern's length.
  std::vector<TokenId> find_all(const Document& document) const;

 private:
  /// How many steps of the pattern may have been used up, in ascending order.
  using Progress = std::vector<std::size_t>;

  void reach(Progress& progress, std::size_t used) const;
  Progress advance(const Progress& progress, std::string_view step) const;
  bool is_complete(const Progress& progress) const { return !progress.empty() && progress.back() == steps_.size(); }

  std::string text_;
  Pointer steps_;
  std::vector<bool> is_wild_;  ///< For each step.
};

/// The pattern that was given to an option. Throws Error, naming the option.
Pattern pattern_for(std::string_view option, std::string_view text);

/// Adds a step that matches only this member's name.
void append_name(std::string& pattern, std::string_view name);

/// The pattern for a token and its like in other elements: its pointer with `*` for each array index.
std::string shape_of(const Document& document, const std::vector<TokenId>& parents, TokenId id);

}  // namespace jostle::json

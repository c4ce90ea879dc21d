#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"

// Which bytes of two texts to highlight.
namespace jostle::report::html {

/// An empty one stands between two bytes: something is missing there, or a read ends.
struct Mark {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// In order, and apart.
using Marks = std::vector<Mark>;

/// For the text before, and the one after.
using MarkPair = std::array<Marks, 2>;

/// What the finding's edits have changed, and where its input is cut.
MarkPair input_marks(const finding::Finding& finding);

/// Only the difference that counts: two outputs may also differ in spelling, and where a rule allows it.
MarkPair output_marks(std::string_view before, std::string_view after, const compare::Mismatch& mismatch);

}  // namespace jostle::report::html

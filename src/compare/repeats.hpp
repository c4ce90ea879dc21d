#pragma once

#include <string_view>

// Whether two outputs of text differ only as their inputs do, as those of a converter may.
namespace jostle::compare {

/// The baseline's text, and that of a case.
struct TextPair {
  std::string_view before;
  std::string_view after;
};

/// Whether all that differs is how numbers are written that stand alone.
bool differ_in_number_spelling(TextPair outputs);

/// Whether members of the input have moved, and the output only has the same words in another order, their names
/// among them. Where only values or only their names change places, the program may have mixed them up.
bool repeats_member_order(TextPair inputs, TextPair outputs);

}  // namespace jostle::compare

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/comparison.hpp"
#include "compare/echo/alteration.hpp"
#include "compare/echo/fields.hpp"

// Whether a value that a program repeats still comes back whole when it is changed. See docs/hints.md.
namespace jostle::compare {

/// The one scalar in which an input differs from the baseline's.
struct ChangedValue {
  json::TokenId token;  ///< Of the baseline's input.
  Scalar sent;
};

struct AlteredValue {
  Alteration alteration;
  Mismatch mismatch;  ///< From the value that was sent to what came back.
};

/// The scalars of a baseline's input that its output repeats. Safe to use from several threads.
class Echoes {
 public:
  /// Near-linear in both texts. An input that is not JSON has no echoes.
  Echoes(std::string input, std::string_view output, Comparison comparison = Comparison({}));

  bool empty() const;
  bool is_repeated(json::TokenId id) const { return id < is_repeated_.size() && is_repeated_[id]; }

  /// Nothing unless the input differs in just one repeated scalar, which keeps its type. It costs a comparison of
  /// bytes.
  std::optional<ChangedValue> change_in(std::string_view input) const;

  /// What the output did to the value, if that looks like a mistake and the value is nowhere whole. Or else what
  /// its quotes and backslashes did to a later string.
  std::optional<AlteredValue> mistake_in(const ChangedValue& change, std::string_view output) const;

  /// What the output has instead of the value, for whatever reason.
  std::optional<AlteredValue> difference_in(const ChangedValue& change, std::string_view output) const;

  /// An input with another value at that place, which tells whether the alteration is real. Nothing if it is beyond
  /// doubt.
  std::optional<std::string> control_for(const ChangedValue& change, Alteration alteration) const;

  /// Whether the output has the control's value: whole, or for a number as an alteration would leave it.
  bool follows(const ChangedValue& control, std::string_view output) const;

  /// The pattern for the changed value and its like.
  std::string shape_of(const ChangedValue& change) const;

 private:
  std::optional<AlteredValue> mistake_at_its_place(const ChangedValue& change, std::string_view output) const;
  std::optional<AlteredValue> damage_to_others(const ChangedValue& change, std::string_view output) const;

  std::optional<json::Document> input_;
  Comparison comparison_;
  Result result_;
  Readings readings_;
  std::vector<bool> is_repeated_;
};

}  // namespace jostle::compare

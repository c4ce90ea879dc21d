#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "compare/echo.hpp"
#include "compare/echo/slots.hpp"

namespace jostle::compare {

/// Without the padding and quotes that a format puts around some values only.
std::string_view bare(std::string_view got);

/// Whether the slot has the number that was sent, but not its minus sign.
bool lacks_only_sign(const Scalar& sent, const Slot& slot);

/// What became of one changed value in one output.
class EchoCheck {
 public:
  using SlotTest = std::function<bool(const Slot&)>;

  /// The baseline's result and its readings must outlive it.
  EchoCheck(Scalar usual, Scalar sent, const Result& baseline, const Readings& before, const Result& result);

  bool is_anywhere() const;

  /// Whether it is whole in its place, or somewhere new. That the output has a 0 anyway is not enough.
  bool has_arrived() const;

  /// The first alteration in a slot that counts.
  std::optional<AlteredValue> first_mistake(const SlotTest& counts) const;

  std::optional<Slot> first_slot() const;

  /// Where the value is expected. Of several places that have the fixture's value, some may have it by chance, so it
  /// takes one that has changed, or that `has_its_name`.
  std::optional<Slot> own_slot(const SlotTest& has_its_name) const;

  Mismatch mismatch_at(const std::optional<Slot>& slot) const;

 private:
  /// The outputs for the baseline and for a changed value, in one reading.
  struct OutputPair {
    const Fields* before;
    const Fields* now;

    bool operator==(const OutputPair&) const = default;
  };

  std::vector<Slot> slots(OutputPair pair) const { return slots_of(usual_, *pair.before, *pair.now); }
  Alteration alteration_at(const Slot& slot, OutputPair pair) const;

  Scalar usual_;
  Scalar sent_;
  const Result& baseline_;
  Readings now_;
  std::vector<OutputPair> pairs_;
};

}  // namespace jostle::compare

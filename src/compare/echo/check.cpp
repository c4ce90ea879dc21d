#include "compare/echo/check.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "compare/echo/numbers.hpp"
#include "compare/echo/strings.hpp"
#include "compare/lines.hpp"
#include "json/number.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

std::size_t count_in(const Fields& fields, const Scalar& scalar) {
  if (!scalar.text.empty()) return occurrences(scalar, fields.text()).size();
  std::size_t count = 0;
  for (std::size_t field = 0; field < fields.size(); ++field) count += fields[field].empty() ? 1 : 0;
  return count;
}

}  // namespace

std::string_view bare(std::string_view got) {
  got = trimmed(got);
  const bool is_quoted = got.size() > 1 && got.front() == got.back() && (got[0] == '"' || got[0] == '\'');
  return is_quoted ? got.substr(1, got.size() - 2) : got;
}

bool lacks_only_sign(const Scalar& sent, const Slot& slot) {
  const std::string negated = '-' + std::string(bare(slot.got.value_or("")));
  return sent.kind == json::Kind::number && is_number(negated) && json::same_number(sent.text, negated);
}

EchoCheck::EchoCheck(Scalar usual, Scalar sent, const Result& baseline, const Readings& before, const Result& result)
    : usual_(std::move(usual)), sent_(std::move(sent)), baseline_(baseline), now_(readings_of(result)) {
  for (std::size_t index = 0; index < now_.size(); ++index) {
    const OutputPair pair{before[index].get(), now_[index].get()};
    if (std::ranges::find(pairs_, pair) == pairs_.end()) pairs_.push_back(pair);
  }
}

bool EchoCheck::is_anywhere() const {
  return std::ranges::any_of(pairs_, [this](OutputPair pair) { return count_in(*pair.now, sent_) > 0; });
}

bool EchoCheck::has_arrived() const {
  const auto holds_it = [this](const Slot& slot) {
    return slot.got && (sent_.text.empty() ? bare(*slot.got).empty() : !occurrences(sent_, *slot.got).empty());
  };
  return std::ranges::any_of(pairs_, [&](OutputPair pair) {
    return count_in(*pair.now, sent_) > count_in(*pair.before, sent_) || std::ranges::any_of(slots(pair), holds_it);
  });
}

std::optional<AlteredValue> EchoCheck::first_mistake(const SlotTest& counts) const {
  for (const OutputPair pair : pairs_) {
    for (const Slot& slot : slots(pair)) {
      const Alteration alteration = alteration_at(slot, pair);
      if (alteration != Alteration::none && counts(slot)) return AlteredValue{alteration, mismatch_at(slot)};
    }
  }
  return std::nullopt;
}

std::optional<Slot> EchoCheck::first_slot() const {
  for (const OutputPair pair : pairs_) {
    if (const std::vector<Slot> found = slots(pair); !found.empty()) return found.front();
  }
  return std::nullopt;
}

std::optional<Slot> EchoCheck::own_slot(const SlotTest& has_its_name) const {
  const auto has_changed = [this](const Slot& slot) { return !slot.got || occurrences(usual_, *slot.got).empty(); };
  for (const OutputPair pair : pairs_) {
    const std::vector<Slot> found = slots(pair);
    auto own = std::ranges::find_if(found, has_changed);
    if (own == found.end()) own = std::ranges::find_if(found, has_its_name);
    if (own == found.end() && count_in(*pair.before, usual_) == 1) own = found.begin();
    if (own != found.end()) return *own;
  }
  return std::nullopt;
}

Mismatch EchoCheck::mismatch_at(const std::optional<Slot>& slot) const {
  const auto shown = [this](std::string_view text) {
    return sent_.kind == json::Kind::string ? json::quote(text) : std::string(text);
  };
  std::optional<std::string> got;
  if (slot && slot->got) got = slot->is_whole_field ? *slot->got : trimmed(*slot->got);
  if (got && *got != "null") got = shown(*got);
  Mismatch mismatch = mismatch_between(shown(sent_.text), got);
  if (slot && baseline_.document) {
    mismatch.pointer = json::pointer_to(*baseline_.document, token_of_field(*baseline_.document, slot->field));
    mismatch.place = visible(*mismatch.pointer);
  } else if (slot) {
    mismatch.place = formatted("line {}", slot->field + 1);
  }
  return mismatch;
}

Alteration EchoCheck::alteration_at(const Slot& slot, OutputPair pair) const {
  // Two lines or two elements that are gone were filtered out.
  const auto& document = baseline_.document;
  if (!slot.got && !(document && document->is_member(token_of_field(*document, slot.field)))) return Alteration::none;
  const std::string_view got = bare(slot.got.value_or(""));
  if (sent_.kind == json::Kind::string) {
    const Alteration alteration = string_alteration({usual_.text, sent_.text, got});
    const bool comes_of_our_decoding = alteration == Alteration::unescaped && pair.now != now_.front().get();
    return comes_of_our_decoding ? Alteration::none : alteration;
  }
  const Alteration alteration = number_alteration(usual_.text, sent_.text, got, document && slot.is_whole_field);
  if (slot.has_moved && alteration != Alteration::rounded) return Alteration::none;
  // A sign may have become a word or brackets, as in accounts.
  const bool lacks_sign = alteration == Alteration::wrapped && lacks_only_sign(sent_, slot);
  return lacks_sign && words_of(pair.before->text()) != words_of(pair.now->text()) ? Alteration::none : alteration;
}

}  // namespace jostle::compare

#include "compare/echo/slots.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "compare/echo/numbers.hpp"

namespace jostle::compare {
namespace {

/// Each costs a pass over its field, which may be the whole output.
constexpr std::size_t most_slots = 16;

std::string_view text_before(std::string_view text, std::string_view part) {
  return text.substr(0, static_cast<std::size_t>(part.data() - text.data()));
}

std::string_view text_after(std::string_view text, std::string_view part) {
  return text.substr(text_before(text, part).size() + part.size());
}

/// What `now` has between the texts that are around `part` in `before`. Further away they may differ, as a length does.
std::optional<std::string_view> between_same_text(std::string_view before, std::string_view part,
                                                  std::string_view now) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::size_t most_before = 12;
  constexpr std::size_t most_after = 4;
  std::string_view left = trimmed(text_before(before, part));
  std::string_view right = trimmed(text_after(before, part));
  if (left.empty() && right.empty()) return now;
  now = trimmed(now);
  if (!now.starts_with(left)) {
    left.remove_prefix(left.size() - std::min(left.size(), most_before));
    left.remove_prefix(left.substr(0, left.size() - 1).find_last_of(digits) + 1);
    if (now.find(left) == std::string_view::npos || now.find(left) != now.rfind(left)) return std::nullopt;
  }
  now.remove_prefix(now.find(left) + left.size());
  if (now.ends_with(right)) return now.substr(0, now.size() - right.size());
  right = right.substr(0, std::min(right.find_first_of(digits, 1), most_after));
  const std::size_t end = now.find(right);
  // An ellipsis would pass for the full stop after the value.
  if (end == std::string_view::npos || now.substr(end).starts_with("..")) return std::nullopt;
  return now.substr(0, end);
}

/// The number of `now` that has as many others before and after it as `part` has in `before`.
std::optional<std::string_view> same_number_slot(std::string_view before, std::string_view part, std::string_view now) {
  const std::vector<std::string_view> numbers = numbers_in(now);
  if (numbers.size() != numbers_in(before).size()) return std::nullopt;
  const std::size_t index = numbers_in(text_before(before, part)).size();
  return index < numbers.size() ? std::optional(numbers[index]) : std::nullopt;
}

bool lacks_only_member(const Fields& before, std::size_t value, const Fields& now) {
  if (value == 0 || before.size() != now.size() + 2) return false;
  const std::string_view head = text_before(before.text(), before[value - 1]);
  const std::string_view tail = text_after(before.text(), before[value]).substr(1);
  return now.text().size() == head.size() + tail.size() && now.text().starts_with(head) && now.text().ends_with(tail);
}

/// In an output that has gained or lost fields, a number is looked for as far from the start or from the end.
std::optional<std::string_view> moved_number(const Fields& before, std::string_view part, const Fields& now) {
  const std::size_t field = before.index_of(part);
  for (const std::size_t index : {field, field + now.size() - before.size()}) {
    if (index >= now.size() || words_of(now[index]) != words_of(before[field])) continue;
    const bool has_same_name = index > 0 && field > 0 && now[index - 1] == before[field - 1];
    if (has_same_name || !words_of(now[index]).empty()) return same_number_slot(before[field], part, now[index]);
  }
  return std::nullopt;
}

std::optional<Slot> slot_of(bool is_numeric, const Fields& before, std::string_view part, const Fields& now) {
  Slot slot{.field = before.index_of(part)};
  const std::string_view field = before[slot.field];
  if (text_before(field, part).size() + part.size() > field.size()) return std::nullopt;
  slot.is_whole_field = part.size() == field.size();
  if (before.size() == now.size()) {
    if (is_numeric) slot.got = same_number_slot(field, part, now[slot.field]);
    if (!slot.got) slot.got = between_same_text(field, part, now[slot.field]);
  } else if (slot.is_whole_field && lacks_only_member(before, slot.field, now)) {
    return slot;
  } else if (is_numeric) {
    slot.got = moved_number(before, part, now);
    slot.has_moved = true;
  }
  return slot.got ? std::optional(slot) : std::nullopt;
}

}  // namespace

std::vector<Slot> slots_of(const Scalar& usual, const Fields& before, const Fields& now) {
  const bool is_numeric = usual.kind == json::Kind::number;
  std::vector<std::string_view> parts = occurrences({usual.kind, std::string(trimmed(usual.text))}, before.text());
  if (before.size() == now.size()) {
    // Of a common value, such as 1, the places that have changed are the ones that matter.
    std::vector<bool> is_changed(before.size());
    for (std::size_t field = 0; field < before.size(); ++field) is_changed[field] = before[field] != now[field];
    std::ranges::stable_partition(parts, [&](std::string_view part) { return is_changed[before.index_of(part)]; });
  }
  parts.resize(std::min(parts.size(), most_slots));
  std::vector<Slot> slots;
  for (const std::string_view part : parts) {
    if (const std::optional<Slot> slot = slot_of(is_numeric, before, part, now)) slots.push_back(*slot);
  }
  return slots;
}

std::string words_of(std::string_view text) {
  std::string words;
  std::string_view rest = text;
  for (const std::string_view number : numbers_in(text)) {
    words += text_before(rest, number);
    rest = text_after(rest, number);
  }
  words += rest;
  std::erase_if(words, [](unsigned char byte) { return byte <= ' '; });
  return words;
}

}  // namespace jostle::compare

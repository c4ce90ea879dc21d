#include "learn/constant_search.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "json/string.hpp"
#include "learn/splices.hpp"

namespace jostle::learn {
namespace {

using json::Document;
using json::Kind;
using json::TokenId;

/// One of each type, for a member of which only the name is known. They are the first values.
constexpr auto guessed_values =
    std::to_array<std::string_view>({"1", "{}", "[]", R"("a string")", "true", "0", "null"});
constexpr std::uint32_t guesses_for_several_names = 6;

constexpr std::size_t most_constants = 20'000;
constexpr std::size_t most_constants_of_an_entry = 512;
constexpr std::size_t most_places_of_a_kind = 16;
constexpr std::size_t most_waiting_series = 1024;

/// `if rule["op"] == "limit"`: a name's values stand right after it in the source.
constexpr std::size_t values_after_a_name = 4;

/// `if "per" in rule and "burst" in rule`: neither name alone reaches another line.
constexpr std::size_t most_names_at_once = 3;

/// Of these kinds, one of each shape, the nearest to the changed value first.
std::vector<TokenId> nearest_places(const Document& document, TokenId changed, mutate::Places places,
                                    std::initializer_list<Kind> kinds) {
  const std::vector<TokenId> parents = document.parents();
  const mutate::Places firsts = mutate::first_of_each_shape(document, places);
  std::vector<TokenId> found;
  for (TokenId around = changed;; around = parents[around]) {
    // What was changed may be a later element, which is of the same shape as the first.
    const bool is_near = around == changed || around == parents[changed];
    for (TokenId id = around; id < document[around].next && found.size() < most_places_of_a_kind; ++id) {
      if (!places[id] || std::ranges::count(kinds, document.kind(id)) == 0) continue;
      if (!firsts[id] && (changed == json::root || (!is_near && id != around))) continue;
      found.push_back(id);
      places[id] = false;
    }
    if (around == json::root) return found;
  }
}

}  // namespace

ConstantSearch::ConstantSearch() : names_of_value_(guessed_values.size()), names_(1) {
  values_.assign(guessed_values.begin(), guessed_values.end());
}

std::uint32_t ConstantSearch::value_for(const std::string& text) {
  const auto [known, is_new] = value_numbers_.try_emplace(text, static_cast<std::uint32_t>(values_.size()));
  if (is_new) {
    values_.push_back(text);
    names_of_value_.push_back(text.starts_with('"') ? names_for({json::unescape(text.substr(1, text.size() - 2))}) : 0);
  }
  return known->second;
}

std::uint32_t ConstantSearch::names_for(std::vector<std::string> names) {
  const auto [known, is_new] = name_numbers_.try_emplace(names, static_cast<std::uint32_t>(names_.size()));
  if (is_new) names_.push_back(std::move(names));
  return known->second;
}

/// A whole number may be a limit, so its neighbours follow it.
std::vector<std::uint32_t> ConstantSearch::values_for(std::span<const std::string> constants) {
  std::vector<std::uint32_t> values;
  const auto add = [&](const std::string& text) {
    if (values_.size() == most_constants && !value_numbers_.contains(text)) return;
    const std::uint32_t value = value_for(text);
    if (values.size() < most_constants_of_an_entry && std::ranges::count(values, value) == 0) values.push_back(value);
  };
  for (const std::string& text : constants) {
    add(text);
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || (number >= -2 && number <= 2)) continue;
    for (const std::int64_t step : {1, -1}) add(std::to_string(number + step));
  }
  return values;
}

/// Each name with the values that follow it, then with a value of each type, and then with the names that follow it.
std::vector<ConstantSearch::Step> ConstantSearch::member_changes(std::uint32_t entry,
                                                                 std::span<const std::uint32_t> constants) {
  std::vector<Step> changes;
  std::vector<Step> guesses;
  std::vector<Step> guesses_for_several;
  for (std::size_t at = 0; at < constants.size(); ++at) {
    const std::uint32_t name = names_of_value_[constants[at]];
    if (name == 0) continue;
    const auto following = constants.subspan(at + 1).first(std::min(values_after_a_name, constants.size() - at - 1));
    for (const std::uint32_t value : following) changes.push_back({entry, 0, name, value});
    for (std::uint32_t guess = 0; guess < guessed_values.size(); ++guess) guesses.push_back({entry, 0, name, guess});
    std::vector<std::string> several = names_[name];
    for (const std::uint32_t value : following) {
      if (names_of_value_[value] == 0 || several.size() == most_names_at_once) continue;
      several.push_back(names_[names_of_value_[value]].front());
      for (std::uint32_t guess = 0; guess < guesses_for_several_names; ++guess)
        guesses_for_several.push_back({entry, 0, names_for(several), guess});
    }
  }
  changes.insert(changes.end(), guesses.begin(), guesses.end());
  changes.insert(changes.end(), guesses_for_several.begin(), guesses_for_several.end());
  return changes;
}

void ConstantSearch::queue(std::vector<TokenId> places, std::vector<Step> changes) {
  if (!places.empty() && !changes.empty()) waiting_.push_back({std::move(places), std::move(changes)});
}

void ConstantSearch::add(std::uint32_t entry, const Document& document, TokenId changed, const mutate::Places& allowed,
                         std::span<const std::string> constants) {
  const std::vector<std::uint32_t> values = values_for(constants);
  if (waiting_.size() >= most_waiting_series) return;
  std::vector<Step> strings;
  std::vector<Step> numbers;
  for (const std::uint32_t value : values)
    (names_of_value_[value] != 0 ? strings : numbers).push_back({entry, 0, 0, value});
  queue(nearest_places(document, changed, allowed, {Kind::string, Kind::null}), std::move(strings));
  queue(nearest_places(document, changed, allowed, {Kind::number, Kind::null}), std::move(numbers));
  queue(nearest_places(document, changed, allowed, {Kind::object}), member_changes(entry, values));
  // `rule.inner && rule.inner.op === "allow"`: any value has reached the comparison, so an object would be no news.
  const Kind kind = document.kind(changed);
  if (changed != json::root && allowed[changed] && kind != Kind::object && kind != Kind::key)
    queue({changed}, member_changes(entry, values));
}

std::optional<ConstantSearch::Step> ConstantSearch::next() {
  if (waiting_.empty()) return std::nullopt;
  Series series = std::move(waiting_.front());
  waiting_.pop_front();
  Step step = series.changes[series.taken / series.places.size()];
  step.place = series.places[series.taken % series.places.size()];
  if (++series.taken < series.changes.size() * series.places.size()) waiting_.push_back(std::move(series));
  return step;
}

std::optional<ConstantSearch::Step> ConstantSearch::draw(std::uint32_t entry, const Document& document,
                                                         Random random) const {
  const std::size_t known = values_.size() - guessed_values.size();
  if (known == 0) return std::nullopt;
  auto place = static_cast<TokenId>(random.below(document.size()));
  if (document.kind(place) == Kind::key) ++place;
  const auto constant = static_cast<std::uint32_t>(guessed_values.size() + random.below(known));
  if (document.kind(place) != Kind::object) return Step{entry, place, 0, constant};
  if (names_of_value_[constant] == 0) return std::nullopt;
  const std::uint64_t near =
      std::min<std::uint64_t>(constant + 1 + random.below(4 * values_after_a_name), values_.size() - 1);
  const std::uint64_t value = random.below(2) == 0 ? near : random.below(guessed_values.size());
  return Step{entry, place, names_of_value_[constant], static_cast<std::uint32_t>(value)};
}

json::Edits ConstantSearch::edits_of(const Step& step, const Document& document) const {
  const std::string& value = values_[step.value];
  const std::vector<std::string>& names = names_[step.names];
  if (names.empty()) return {replacing(document, step.place, value)};
  const bool is_object = document.kind(step.place) == Kind::object;
  if (is_object && names.size() == 1) return {setting(document, step.place, names.front(), value)};
  std::string members;
  for (const std::string& name : names) {
    if (is_object && document.member(step.place, name)) continue;
    members.append(members.empty() ? "" : ",").append(member_text(name, value));
  }
  if (!is_object) return {replacing(document, step.place, '{' + members + '}')};
  return members.empty() ? json::Edits() : json::Edits{appending(document, step.place, members)};
}

bool ConstantSearch::is_guess(const Step& step) { return step.value < guessed_values.size(); }

}  // namespace jostle::learn

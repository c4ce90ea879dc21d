#include "learn/refusals/place.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "json/pointer.hpp"

namespace jostle::learn::refusals {
namespace {

using Steps = std::vector<std::string>;
using Told = Place::Told;

/// What programs call the whole document.
constexpr std::string_view document_words = "data body instance params root request payload input document";
/// Words of messages that are often names of members too.
constexpr std::string_view common_words =
    "type value values error errors message field key property member item items element entry string number array "
    "object list length format code line column it this that and or of to from in at a is one each min max required "
    "but which there";

Steps steps_of(const Terms& path) {
  constexpr std::size_t most_steps = 64;
  Steps steps;
  for (std::size_t at = 0; at < path.size() && steps.size() < most_steps; ++at) {
    if (!path[at].is_text()) continue;
    const std::string& text = path[at].text;
    if (path[at - 1].is("[ ,")) {
      steps.push_back(text);
    } else if (text.find('/') != std::string::npos) {
      for (const std::string& step : split(text, "/")) steps.push_back(json::unescaped_step(step));
    } else {
      for (const std::string& step : split(replaced(text, "[", "."), ".")) steps.emplace_back(trimmed(step, "]'\""));
    }
  }
  std::erase_if(steps, [](const std::string& step) { return step.empty() || among(step, "$ #"); });
  return steps;
}

struct Walk {
  json::TokenId end = json::root;
  std::size_t taken = 0;
  bool is_complete = false;  ///< The last step was taken.

  auto merit() const { return std::pair(taken, is_complete); }
};

Walk walk(json::TokenId from, std::span<const std::string> steps, const Surroundings& around) {
  Walk result{.end = from};
  for (const std::string& step : steps) {
    const std::optional<json::TokenId> next = around.child(result.end, step);
    result = {next.value_or(result.end), result.taken + (next ? 1 : 0), next.has_value()};
  }
  return result;
}

/// A path may start at any object around the change, since a program may check only a part of its input.
Walk best_walk(const Steps& steps, const Surroundings& around) {
  Walk best;
  const auto consider = [&](json::TokenId from, std::span<const std::string> rest) {
    const Walk tried = walk(from, rest, around);
    if (tried.merit() > best.merit()) best = tried;
  };
  for (const json::TokenId object : around.objects()) consider(object, steps);
  consider(json::root, steps);
  if (among(steps[0], document_words)) consider(json::root, std::span(steps).subspan(1));
  // When the changed object lacks a member, another object's member of that name is not meant.
  if (best.taken > 0 || (steps.size() == 1 && around.is_object(around.changed()))) return best;
  if (const auto member = around.member_named(steps[0])) consider(around.parent(*member), steps);
  return best;
}

Place place_of(const Steps& steps, const Surroundings& around) {
  if (steps.empty()) return {};
  const Walk best = best_walk(steps, around);
  Place place{.told = Told::path, .name = steps.back()};
  if (best.is_complete || (best.taken > 0 && !around.is_object(best.end))) {
    place.value = best.end;
  } else if (best.taken > 0) {
    place.owner = best.end;
  }
  return place;
}

std::size_t number_after(const Terms& clause, std::string_view words) {
  const std::string& text = clause[clause.skip(": =", clause.find(words) + 1)].word;
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Place place_by_position(const Terms& clause, const Surroundings& around) {
  const std::size_t line = number_after(clause, "line");
  const std::size_t column = number_after(clause, "column col");
  if (line == 0 || column == 0) return {};
  const json::Document& document = around.document();
  const std::vector<std::string_view> lines = lines_of(document.source());
  if (line > lines.size() || column > lines[line - 1].size()) return {};
  const char* byte = lines[line - 1].data() + column - 1;
  const json::TokenId token = document.token_around(static_cast<json::Offset>(byte - document.source().data()));
  return {.told = Told::position, .value = document.kind(token) == json::Kind::key ? token + 1 : token};
}

/// The position after the path that starts with the text at `at`.
std::size_t after_path(const Terms& clause, std::size_t at) {
  for (++at;;) {
    if (clause[at].is("[") && clause[at].is_attached && clause[at + 2].is("]")) {
      at += 3;
    } else if (clause[at].is("->") && clause[at + 1].is_text()) {
      at += 2;
    } else if (clause[at].is_attached && clause[at].word.starts_with('.') && clause[at].is_bare()) {
      ++at;
    } else {
      return at;
    }
  }
}

/// How sure it is that the single word or quotation at `at` names the place.
Told told_by_name(const Terms& clause, std::size_t at, const Place& place, const Surroundings& around) {
  const Term& term = clause[at];
  if (is_number(term.text) || around.is_changed_text(term.text)) return Told::nowhere;
  const bool is_common = term.is(common_words) || term.is(document_words);
  const bool has_verb = clause[at + 1].is("must should is requires needs") && !clause[at - 1].is("a an each every");
  if (!place.value) {
    const bool is_capitalised = term.is_bare() && term.text[0] != term.word[0];
    const bool is_label = at == 0 && clause[1].is(":") && clause.size() > 2;
    return (has_verb || is_label) && !is_common && !is_capitalised ? Told::subject : Told::nowhere;
  }
  if (is_common) return has_verb && term.text == around.name_of(*place.value) ? Told::subject : Told::nowhere;
  const bool is_marked = term.is_quoted() || has_verb || clause[at + 1].is(":") || place.value == around.changed();
  return is_marked ? Told::subject : Told::word;
}

Place place_between(const Terms& clause, std::size_t begin, std::size_t end, const Surroundings& around) {
  const Steps steps = steps_of(clause.slice(begin, end));
  if (steps.empty() || (end == begin + 1 && is_number(clause[begin].text))) return {};
  Place place = place_of(steps, around);
  const bool is_alone = end == clause.size() && (begin == 0 || (clause[begin - 1].is("at") && begin <= 2));
  if (is_alone && (place.value || !among(lower_case(place.name), common_words))) return place;
  if (steps.size() == 1 && !clause[begin].text.starts_with('/')) {
    place.told = told_by_name(clause, begin, place, around);
  } else if (!place.value && !place.owner && !among(steps[0], document_words)) {
    place.told = clause[end].is("must should is") ? Told::subject : Told::nowhere;
  }
  return place;
}

}  // namespace

Place place_at(const Terms& path, const Surroundings& around) { return place_of(steps_of(path), around); }

Place place_in(const Terms& clause, const Surroundings& around) {
  Place best = place_by_position(clause, around);
  bool names_change = false;
  for (std::size_t at = 0; at < clause.size(); ++at) {
    if (!clause[at].is_text()) continue;
    const std::size_t end = after_path(clause, at);
    Place place = place_between(clause, at, end, around);
    names_change = names_change || (clause[at].is_quoted() && place.value == around.changed());
    if (place.told > best.told) best = std::move(place);
    at = end - 1;
  }
  // In "'size' is no integer in items[0]", the path only tells whose member that is.
  if (names_change && best.value == around.parent(around.changed())) best.value = around.changed();
  return best;
}

}  // namespace jostle::learn::refusals

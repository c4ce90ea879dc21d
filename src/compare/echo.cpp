#include "compare/echo.hpp"

#include <algorithm>

#include "base/prefix.hpp"
#include "base/words.hpp"
#include "compare/echo/check.hpp"
#include "compare/echo/numbers.hpp"
#include "compare/echo/strings.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

constexpr json::ParseOptions echo_options{.allow_ambiguous = true};

/// Each costs a pass over the output.
constexpr std::size_t most_other_strings = 32;

std::string with_token_as(const json::Document& document, json::TokenId id, std::string_view text) {
  return std::string(document.source()).replace(document[id].begin, document.span(id).size(), text);
}

/// Settles most cases without reading the output.
bool has_verbatim(std::string_view output, const Scalar& sent) {
  // In the bytes of JSON, a backslash means something else.
  if (json::has_escape(sent.text)) return false;
  if (sent.kind != json::Kind::number) return !occurrences(sent, output).empty();
  const auto is_apart = [output](std::size_t at) {
    return at >= output.size() || (!is_word_letter(output[at]) && output[at] != '.' && output[at] != '-');
  };
  for (std::size_t at = output.find(sent.text); at < output.size(); at = output.find(sent.text, at + 1)) {
    if (is_apart(at - 1) && is_apart(at + sent.text.size())) return true;
  }
  return false;
}

/// Of the innermost member that holds the token, and alike for `unitPrice` and `unit_price`. Empty if there is none.
std::string member_name(const json::Document& document, json::TokenId id) {
  const std::string shape = json::shape_of(document, document.parents(), id);
  const std::string_view path = trimmed(shape, "/*");
  return lower_case(replaced(replaced(std::string(path.substr(path.rfind('/') + 1)), "_", ""), "-", ""));
}

/// Whether a value comes back as a member with another name, which may then mean something else.
bool is_renamed(const json::Document& input, json::TokenId id, const Result& result, const Slot& slot) {
  if (!result.document || !slot.is_whole_field) return false;
  const std::string before = member_name(input, id);
  const std::string after = member_name(*result.document, token_of_field(*result.document, slot.field));
  return !before.empty() && !after.empty() && before != after;
}

/// Whether a change of the field would be a difference, in spite of --select and --ignore.
bool is_compared(const Comparison& comparison, const Result& result, std::size_t field) {
  if (!result.document) return true;
  json::TokenId id = token_of_field(*result.document, field);
  if (result.document->kind(id) == json::Kind::key) ++id;
  const std::string_view other = result.document->kind(id) == json::Kind::null ? "0" : "null";
  const Result changed{.document = json::try_parse(with_token_as(*result.document, id, other), echo_options).document};
  return comparison.compare(result, changed).has_value();
}

/// Whether `part` is the text with some of its characters left out, and not only those at its end.
bool lacks_inner_characters(std::string_view text, std::string_view part) {
  if (part.empty() || text.find(part) != std::string_view::npos) return false;
  std::size_t kept = 0;
  for (const char byte : text) kept += kept < part.size() && part[kept] == byte ? 1 : 0;
  return kept == part.size();
}

Alteration not_kept(json::Kind kind) {
  if (kind == json::Kind::number) return Alteration::number_not_kept;
  return kind == json::Kind::string ? Alteration::string_not_kept : Alteration::boolean_not_kept;
}

}  // namespace

Echoes::Echoes(std::string input, std::string_view output, Comparison comparison)
    : input_(json::try_parse(std::move(input), echo_options).document),
      comparison_(std::move(comparison)),
      result_(comparison_.read(output)),
      readings_(readings_of(result_)) {
  if (input_) is_repeated_ = find_repeated(*input_, readings_);
}

bool Echoes::empty() const { return std::find(is_repeated_.begin(), is_repeated_.end(), true) == is_repeated_.end(); }

std::optional<ChangedValue> Echoes::change_in(std::string_view input) const {
  if (!input_) return std::nullopt;
  const std::string_view usual = input_->source();
  const auto same = static_cast<json::Offset>(common_prefix(usual, input));
  const json::TokenId id = input_->token_from(same);
  const json::Span span = input_->span(id);
  const std::string_view tail = usual.substr(span.end);
  if (!is_repeated(id) || same < span.begin || input.size() <= span.begin + tail.size() || !input.ends_with(tail)) {
    return std::nullopt;
  }
  const std::string_view text = input.substr(span.begin, input.size() - tail.size() - span.begin);
  // Saves the parser from describing a mistake in what is plainly another type, or more than one value.
  const bool is_string = text.starts_with('"') && text.ends_with('"');
  const json::Kind kind = input_->kind(id);
  if (kind == json::Kind::string ? !is_string : !(is_number(text) || text == "true" || text == "false")) {
    return std::nullopt;
  }
  const std::optional<json::Document> value = json::try_parse(std::string(text)).document;
  if (!value || value->kind(json::root) != kind) return std::nullopt;
  Scalar sent = scalar_at(*value, json::root);
  const bool is_same =
      kind == json::Kind::number ? json::same_number(text, input_->text(id)) : sent.text == scalar_at(*input_, id).text;
  if (is_same) return std::nullopt;
  return ChangedValue{id, std::move(sent)};
}

std::optional<AlteredValue> Echoes::mistake_in(const ChangedValue& change, std::string_view output) const {
  std::optional<AlteredValue> own = mistake_at_its_place(change, output);
  return own ? own : damage_to_others(change, output);
}

/// A program that loses track of where a string ends takes the following ones for what stands between strings.
std::optional<AlteredValue> Echoes::damage_to_others(const ChangedValue& change, std::string_view output) const {
  if (!input_ || change.sent.text.find_first_of("\"'\\") == std::string::npos) return std::nullopt;
  const Result result = comparison_.read(output);
  if (!result.problem.empty()) return std::nullopt;
  const Scalar replaced_value = scalar_at(*input_, change.token);
  std::size_t examined = 0;
  for (json::TokenId id = change.token + 1; id < input_->size() && examined < most_other_strings; ++id) {
    if (input_->kind(id) != json::Kind::string || !is_repeated(id)) continue;
    const Scalar other = scalar_at(*input_, id);
    // The reply may have had it only as a part of the value that is now gone.
    if (replaced_value.text.find(other.text) != std::string::npos) continue;
    ++examined;
    if (has_verbatim(output, other)) continue;
    const EchoCheck check(other, other, result_, readings_, result);
    const std::optional<Slot> slot = check.is_anywhere() ? std::nullopt : check.first_slot();
    if (slot && lacks_inner_characters(other.text, bare(slot->got.value_or(""))) &&
        is_compared(comparison_, result_, slot->field))
      return AlteredValue{Alteration::damages_another, check.mismatch_at(slot)};
  }
  return std::nullopt;
}

std::optional<AlteredValue> Echoes::mistake_at_its_place(const ChangedValue& change, std::string_view output) const {
  const Scalar& sent = change.sent;
  if (sent.kind == json::Kind::boolean || trimmed(sent.text).empty() || has_verbatim(output, sent)) return std::nullopt;
  const Result result = comparison_.read(output);
  if (!result.problem.empty()) return std::nullopt;
  const EchoCheck check(scalar_at(*input_, change.token), sent, result_, readings_, result);
  if (check.is_anywhere()) return std::nullopt;
  return check.first_mistake([&](const Slot& slot) {
    const bool is_magnitude = lacks_only_sign(sent, slot) && is_renamed(*input_, change.token, result_, slot);
    return !is_magnitude && is_compared(comparison_, result_, slot.field);
  });
}

std::optional<AlteredValue> Echoes::difference_in(const ChangedValue& change, std::string_view output) const {
  const Result result = comparison_.read(output);
  if (result.beyond_limits) return std::nullopt;
  const EchoCheck check(scalar_at(*input_, change.token), change.sent, result_, readings_, result);
  if (check.has_arrived()) {
    std::optional<AlteredValue> damage = damage_to_others(change, output);
    if (damage) damage->alteration = Alteration::string_not_kept;
    return damage;
  }
  const std::optional<Slot> slot = check.first_slot();
  const bool has_number_slot = change.sent.kind == json::Kind::number && slot && slot->got;
  if (has_number_slot && is_overflow(change.sent.text, bare(*slot->got))) return std::nullopt;
  // Without a place to look at, it may have been merged with an equal value.
  if ((!slot || !slot->got || slot->has_moved) && check.is_anywhere()) return std::nullopt;
  const auto has_its_name = [&](const Slot& other) {
    return result_.document && member_name(*input_, change.token) ==
                                   member_name(*result_.document, token_of_field(*result_.document, other.field));
  };
  return AlteredValue{not_kept(change.sent.kind), check.mismatch_at(check.own_slot(has_its_name))};
}

std::optional<std::string> Echoes::control_for(const ChangedValue& change, Alteration alteration) const {
  if (alteration == Alteration::damages_another) return std::nullopt;
  const Scalar usual = scalar_at(*input_, change.token);
  const std::string text = usual.kind == json::Kind::number ? control_number(usual.text, change.sent.text, alteration)
                                                            : json::quote(control_string(usual.text, alteration));
  if (text.empty()) return std::nullopt;
  std::string input = with_token_as(*input_, change.token, text);
  // The baseline itself has then shown that this value comes back.
  if (!change_in(input)) return std::nullopt;
  return input;
}

bool Echoes::follows(const ChangedValue& control, std::string_view output) const {
  const EchoCheck check(scalar_at(*input_, control.token), control.sent, result_, readings_, comparison_.read(output));
  if (check.has_arrived()) return true;
  if (control.sent.kind != json::Kind::number) return false;
  const std::optional<AlteredValue> altered = check.first_mistake([](const Slot& /*slot*/) { return true; });
  return altered && altered->alteration != Alteration::dropped;
}

std::string Echoes::shape_of(const ChangedValue& change) const {
  return json::shape_of(*input_, input_->parents(), change.token);
}

}  // namespace jostle::compare

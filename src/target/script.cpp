#include "target/script.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/edit.hpp"
#include "json/fresh_value.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "target/header.hpp"

namespace jostle::target {
namespace {

constexpr std::size_t shortest_distinct_stand_in = 8;
constexpr std::string_view id_digits = "0123456789";

/// Ids that a server counts up stay below this, and stand-ins and made-up ones lie above it.
constexpr double largest_likely_id = 1e9;

bool is_scalar_token(const std::string& text) {
  const std::optional<json::Document> value = json::try_parse(text).document;
  return value && value->text(json::root) == text &&
         (value->kind(json::root) == json::Kind::string || value->kind(json::root) == json::Kind::number);
}

void check_step(const Step& step, std::span<const Step> earlier) {
  const auto is_plain = [](std::string_view text) { return visible(text) == text; };
  if ((!step.is_tool_call() && !is_http_token(step.method)) || step.method == "HEAD" || step.method == "CONNECT")
    fail("cannot send the method '{}'", visible(step.method));
  if ((!step.is_tool_call() && !step.target.starts_with('/')) || !is_plain(step.target))
    fail("'{}' is no path", visible(step.target));
  if (!std::ranges::all_of(step.headers, is_plain)) fail("a header is not one line");
  if (step.key && *step.key >= step.fills.size()) fail("the key is none of the fills");
  for (const Fill& fill : step.fills) {
    if ((fill.is_fresh() || !fill.stand_in.empty()) && !is_scalar_token(fill.stand_in))
      fail("the stand-in '{}' is no string or number", visible(fill.stand_in));
    if (fill.is_fresh()) continue;
    if (fill.step >= earlier.size()) fail("a value is taken from a step that does not come earlier");
    if (fill.from != Fill::From::fill) {
      json::parse_pointer(fill.pointer);
    } else if (whole_number(fill.pointer).value_or(SIZE_MAX) >= earlier[fill.step].fills.size()) {
      fail("a value is taken from a fill that does not exist");
    }
  }
}

/// A character is escaped where the stand-in's was.
std::string spelled_as_string(std::string_view content, std::string_view value) {
  if (!json::has_escape(content)) return json::quote(value);
  std::string out(1, '"');
  for (bool is_escaped = false; !value.empty();) {
    if (!content.empty()) {
      is_escaped = content.front() == '\\';
      content.remove_prefix(json::first_character(content).size);
    }
    const auto [code, size] = decode_utf8(value);
    if (is_escaped) {
      json::append_unicode_escape(out, code);
    } else {
      json::append_character(out, code);
    }
    value.remove_prefix(size);
  }
  return out + '"';
}

std::string spelled_as_number(std::string_view token, const std::string& value) {
  if (!consists_of(value, id_digits) || (value.size() > 1 && value.front() == '0'))
    return is_scalar_token(value) ? value : json::quote(value);
  const json::NumberParts parts = json::split_number(token);
  return formatted("{}{}{}", value, parts.fraction.empty() ? "" : ".0", parts.exponent.empty() ? "" : "e0");
}

bool is_at_its_member(const json::Document& body, json::TokenId id, const Fill& fill) {
  json::Pointer steps = json::parse_pointer(json::pointer_to(body, id));
  while (!steps.empty() && consists_of(steps.back(), id_digits)) steps.pop_back();
  return (steps.empty() ? "" : steps.back()) == fill.member;
}

bool is_stand_in(const json::Document& body, json::TokenId id, const Fill& fill) {
  if (fill.stand_in.empty()) return false;
  const bool are_numbers = body.kind(id) == json::Kind::number && !fill.stand_in.starts_with('"');
  const bool is_same = are_numbers ? json::same_number(body.text(id), fill.stand_in)
                                   : text_of_scalar(body.text(id)) == text_of_scalar(fill.stand_in);
  return is_same && (is_distinct(fill) || is_at_its_member(body, id, fill));
}

/// Digits beside a number's would make another resource's id of ours.
bool holds_stand_in(std::string_view token, const Fill& fill) {
  if (!token.starts_with('"') || !is_distinct(fill)) return false;
  const std::string text = text_of_scalar(fill.stand_in);
  return !consists_of(text, id_digits) && token.find(text) != std::string_view::npos;
}

std::string escaped(std::string_view token) {
  const std::string quoted = json::quote(text_of_scalar(token));
  return quoted.substr(1, quoted.size() - 2);
}

std::optional<std::string> filled_token(const json::Document& body, json::TokenId id, const Fill& fill,
                                        const std::string& value) {
  if (is_stand_in(body, id, fill)) {
    return body.kind(id) == json::Kind::string ? spelled_as_string(body.content(id), text_of_scalar(value))
                                               : spelled_as_number(body.text(id), text_of_scalar(value));
  }
  if (!holds_stand_in(body.text(id), fill)) return std::nullopt;
  return replaced(std::string(body.text(id)), text_of_scalar(fill.stand_in), escaped(value));
}

bool may_be_foreign_id(const json::Document& body, json::TokenId id, const IdPlace& place,
                       std::span<const Fill> fills) {
  // Many languages take it for 1.
  if (body.kind(id) == json::Kind::boolean) return place.is_subject && body.text(id) == "true";
  if (body.kind(id) != json::Kind::string && body.kind(id) != json::Kind::number) return false;
  const auto is_ours = [&](const Fill& fill) {
    return is_stand_in(body, id, fill) || holds_stand_in(body.text(id), fill);
  };
  if (std::ranges::any_of(fills, is_ours)) return false;
  const std::string text = text_of_scalar(body.text(id));
  if (const std::optional<double> number = real_number(trimmed(text)))
    return *number >= 1 && *number < largest_likely_id;
  constexpr std::size_t longest_likely_name = 32;
  return place.is_subject && !text.empty() && text.size() <= longest_likely_name;
}

}  // namespace

void check_script(const Script& script) {
  if (script.tested >= script.steps.size()) fail("the tested step does not exist");
  for (std::size_t index = 0; index < script.steps.size(); ++index)
    check_step(script.steps[index], std::span(script.steps).first(index));
  for (const IdPlace& place : script.id_places) json::pattern_for("an id's place", place.pattern);
}

std::string text_of_scalar(std::string_view token) {
  return token.starts_with('"') ? json::unescape(token.substr(1, token.size() - 2)) : std::string(token);
}

bool is_distinct(const Fill& fill) {
  return fill.stand_in.size() >= shortest_distinct_stand_in + (fill.stand_in.starts_with('"') ? 2 : 0);
}

std::string fresh_value_of(const Fill& fill, std::uint64_t number) {
  const std::optional<json::FreshValue> value = json::fresh_value(fill.stand_in, fill.form, number);
  return value ? value->text : fill.stand_in;
}

std::string with_values(std::string_view body, std::span<const Fill> fills, std::span<const std::string> values) {
  std::string text(body);
  if (std::ranges::all_of(fills, &std::string::empty, &Fill::stand_in)) return text;
  const std::optional<json::Document> document = json::try_parse(text, {.allow_ambiguous = true}).document;
  if (!document) {
    for (std::size_t index = 0; index < fills.size(); ++index) {
      if (is_distinct(fills[index]))
        text = replaced(std::move(text), text_of_scalar(fills[index].stand_in), escaped(values[index]));
    }
    return text;
  }
  json::Edits edits;
  for (json::TokenId id = json::root; id < document->size(); ++id) {
    if (document->kind(id) != json::Kind::string && document->kind(id) != json::Kind::number) continue;
    std::optional<std::string> token;
    for (std::size_t index = 0; index < fills.size() && !token; ++index)
      token = filled_token(*document, id, fills[index], values[index]);
    if (token) edits.emplace_back(json::Splice{document->span(id), std::move(*token)});
  }
  return json::render(*document, edits).bytes;
}

bool may_name_foreign_resource(const Script& script, std::string_view body) {
  if (script.id_places.empty()) return false;
  const std::optional<json::Document> document = json::try_parse(std::string(body), {.allow_ambiguous = true}).document;
  if (!document) return false;
  return std::ranges::any_of(script.id_places, [&](const IdPlace& place) {
    const std::vector<json::TokenId> found = json::Pattern(place.pattern).find_all(*document);
    const auto is_foreign = [&](json::TokenId id) {
      return may_be_foreign_id(*document, id, place, script.steps[script.tested].fills);
    };
    const auto is_null = [&](json::TokenId id) { return document->kind(id) == json::Kind::null; };
    return std::ranges::any_of(found, is_foreign) || (place.is_required && std::ranges::all_of(found, is_null));
  });
}

}  // namespace jostle::target

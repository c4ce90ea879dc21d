#include "service/inputs/ordinary.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "mutate/safety.hpp"
#include "schema/lookup.hpp"
#include "schema/standing.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

/// Each value is validated with the whole document.
constexpr json::TokenId most_ordinary_tokens = 600;

struct ValueSite {
  std::string name;
  NameWords words;
  std::string format;
  std::size_t number;  ///< Of the values before it, so that no two are equal.
};

struct TextRow {
  std::string_view words;  ///< Formats and words of a name, with spaces between them.
  std::string_view text;   ///< `*` is a word of its own.
};

/// Hosts and numbers are those that are reserved for documentation.
constexpr auto text_rows = std::to_array<TextRow>({
    {"email mail", "*.office@example.com"},
    {"uri url iri link href website webhook callback endpoint", "https://example.com/*"},
    {"hostname host domain", "*.example"},
    {"phone telephone mobile tel", "+12025550143"},
    {"password passphrase", "Correct-7-*"},
    {"currency", "USD"},
    {"country", "US"},
    {"language lang locale", "en"},
    {"timezone tz zone", "UTC"},
    {"color colour", "#336699"},
    {"zip postcode postal", "94105"},
});

std::string word_for(const ValueSite& site) {
  constexpr auto words =
      std::to_array<std::string_view>({"harbour", "meadow", "lantern", "granite", "willow", "compass", "saffron",
                                       "orchard", "juniper", "thistle", "cobalt"});
  const std::size_t round = site.number / words.size();
  return formatted("{}{}", words.at(site.number % words.size()), round == 0 ? "" : words.at(round % words.size()));
}

/// Far ahead and fixed, so that a saved finding still gets past a check for the past.
std::vector<std::string> times_for(const ValueSite& site) {
  const bool is_end =
      has_any_word(site.words, {"end", "ends", "until", "to", "due", "expires", "expiry", "expiration", "out",
                                "checkout", "finish", "deadline", "before", "close", "closes", "return"});
  if (names_a_birth(site.name)) return {"1984-07-19", "1984-07-19T10:00:00Z"};
  std::vector<std::string> times{is_end ? "2041-03-15" : "2041-03-12",
                                 is_end ? "2041-03-12T11:00:00Z" : "2041-03-12T10:00:00Z"};
  if (site.format.empty() && !has_any_word(site.words, {"date", "day", "on"})) std::swap(times[0], times[1]);
  times.emplace_back(is_end ? "11:00" : "10:00");
  return times;
}

std::vector<std::string> texts_for(const ValueSite& site, std::string_view made) {
  const std::string word = word_for(site);
  const std::string last = site.words.empty() ? "" : site.words.back();
  if (site.format == "uuid") return {formatted("3f2b8c1e-7a4d-4e6b-9c5f-{:012}", 100 + site.number)};
  if (site.format.starts_with("date") ||
      (site.format.empty() &&
       (last == "at" || last == "on" || has_any_word(site.words, {"date", "time", "timestamp", "dob", "birthday"}))))
    return times_for(site);
  std::vector<std::string> texts;
  for (const TextRow& row : text_rows) {
    const auto is_listed = [&](const std::string& name) { return among(name, row.words); };
    if (is_listed(site.format) || std::ranges::any_of(site.words, is_listed))
      texts.push_back(replaced(std::string(row.text), "*", word));
  }
  if (!site.format.empty() || mutate::may_point_somewhere(site.name, made)) return texts;
  if (has_any_word(site.words, {"price", "amount", "total", "cost", "fee", "balance"})) texts.emplace_back("12.50");
  texts.insert(texts.end(), {word, upper_case(word), word + word, word.substr(0, 4)});
  // A pattern's shortest string may have too few like it to be made unique.
  for (const char letter : {'7', 'k', 'K'}) {
    if (!made.empty() && made.size() < 8) texts.push_back(std::string(made).append(3, letter));
  }
  return texts;
}

std::vector<std::string> numbers_for(const ValueSite& site, bool takes_fraction) {
  if (has_any_word(site.words, {"port"})) return {};
  std::size_t usual = 23 + site.number;
  if (has_any_word(site.words, {"quantity", "qty", "count", "guests", "units", "nights", "party"})) usual = 2;
  if (has_any_word(site.words, {"stock", "capacity", "balance", "limit", "max", "maximum", "available", "copies"}))
    usual += 800;
  if (has_any_word(site.words, {"year"})) usual = 2019;
  if (has_any_word(site.words, {"offset", "skip", "page"})) return {};
  std::vector<std::string> numbers;
  for (const std::size_t number : {usual, 23 + site.number, std::size_t{7}, std::size_t{3}, std::size_t{2}}) {
    if (takes_fraction) numbers.push_back(formatted("{}.5", number));
    numbers.push_back(std::to_string(number));
  }
  numbers.insert(numbers.end(), {"0.25", "1"});
  return numbers;
}

/// The likeliest first, as JSON.
std::vector<std::string> values_for(const json::Document& document, json::TokenId id, ValueSite site,
                                    const std::vector<const schema::Node*>& nodes) {
  std::vector<std::string> values;
  bool is_listed = false;
  bool takes_fraction = true;
  for (const schema::Node* node : nodes) {
    std::vector<json::Value> given = node->examples;
    if (node->default_value) given.push_back(*node->default_value);
    for (const json::Value value : given) {
      const std::string_view text = value.document->text(value.id);
      if (value.document->kind(value.id) == document.kind(id) && text != "\"\"" && text != "\"string\"")
        values.emplace_back(text);
    }
    is_listed = is_listed || node->enumeration || node->constant;
    takes_fraction = takes_fraction && node->types != schema::type::integer;
    if (site.format.empty()) site.format = node->format;
  }
  if (is_listed) return values;
  if (document.kind(id) == json::Kind::string) {
    for (const std::string& text : texts_for(site, json::unescape(document.content(id))))
      values.push_back(json::quote(text));
  } else if (document.kind(id) == json::Kind::number) {
    for (std::string& number : numbers_for(site, takes_fraction)) values.push_back(std::move(number));
  } else {
    values.emplace_back(has_any_word(site.words, {"active", "enabled", "available", "published"}) ? "true" : "false");
  }
  return values;
}

std::string name_at(const json::Pointer& place, std::string_view whole) {
  const auto named = std::find_if(place.rbegin(), place.rend(),
                                  [](const std::string& step) { return !consists_of(step, "0123456789"); });
  return named == place.rend() ? std::string(whole) : *named;
}

}  // namespace

bool is_valid_input(const schema::Schema& schema, std::string_view document) {
  return standing_of(schema, document).kind == schema::Standing::Kind::valid;
}

std::string with_ordinary_values(const schema::Schema& schema, std::string document, std::string_view within,
                                 std::string_view name) {
  json::Document parsed = json::parse(document, "a made document");
  const json::TokenId top = json::resolve(parsed, json::parse_pointer(within)).value_or(json::root);
  const json::TokenId end = std::min<json::TokenId>(parsed[top].next, top + most_ordinary_tokens);
  for (json::TokenId id = top; id < end; ++id) {
    if (parsed[id].is_container() || parsed.kind(id) == json::Kind::key || parsed.kind(id) == json::Kind::null)
      continue;
    const json::Pointer place = json::parse_pointer(json::pointer_to(parsed, id));
    const std::string member = name_at(place, name);
    const ValueSite site{member, words_in_name(member), "", id / 2};
    for (const std::string& value : values_for(parsed, id, site, schema::nodes_at(schema, place))) {
      std::string changed = std::string(document).replace(parsed[id].begin, parsed.span(id).size(), value);
      if (!is_valid_input(schema, changed)) continue;
      document = std::move(changed);
      parsed = json::parse(document, "a made document");
      break;
    }
  }
  return document;
}

}  // namespace jostle::service

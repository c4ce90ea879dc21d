// Mutagens that give a number or a string another value or type.
#include <algorithm>
#include <charconv>

#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/makers.hpp"

namespace jostle::mutate::make {
namespace {

/// The sixteen variants of change-character reach every character of a string this long, and spread over a longer one.
constexpr std::size_t positions = 16;
/// They stay among so many characters at its start, so that a huge string is not decoded again for each.
constexpr std::size_t reach = 256;

/// A character of the same class, so that the text still passes a check of its shape: 2026-03-01 becomes 2026-93-01.
char lookalike(char32_t code) {
  if (code >= '0' && code <= '9') return code == '9' ? '0' : '9';
  if (code >= 'A' && code <= 'Z') return code == 'Z' ? 'A' : 'Z';
  if (code >= 'a' && code <= 'z') return code == 'z' ? 'a' : 'z';
  return code == '_' ? '-' : '_';
}

std::size_t count_characters(std::string_view content) {
  std::size_t count = 0;
  for (; !content.empty() && count < reach; ++count) content.remove_prefix(json::first_character(content).size);
  return count;
}

}  // namespace

bool constant(const Site& site, Mutation& out) {
  out.text += site.choice;
  return true;
}

bool off_by_one(const Site& site, Mutation& out) {
  const std::string_view text = site.text();
  constexpr std::size_t most_digits_that_fit = 18;
  if (text.size() > most_digits_that_fit) return false;
  std::int64_t number = 0;
  const char* const first = &text.front();
  if (std::from_chars(first, first + text.size(), number).ptr != first + text.size()) return false;
  out.text = std::to_string(site.choice == "+" ? number + 1 : number - 1);
  return true;
}

bool negate(const Site& site, Mutation& out) {
  const bool negative = site.text().starts_with('-');
  out.text.append(negative ? "" : "-").append(site.text().substr(negative ? 1 : 0));
  return true;
}

bool change_character(const Site& site, Mutation& out) {
  const std::string_view content = site.document->content(site.token);
  const std::size_t length = count_characters(content);
  std::size_t position = site.choice_as_number();
  if (position >= length) return false;
  if (length > positions) position = position * (length - 1) / (positions - 1);
  std::size_t at = 0;
  for (; position > 0; --position) at += json::first_character(content.substr(at)).size;
  const auto [code, size] = json::first_character(content.substr(at));
  out.text = site.text();
  out.text.replace(at + 1, size, 1, lookalike(code));
  return true;
}

bool pad_string(const Site& site, Mutation& out) {
  out.text = site.text();
  out.text.insert(out.text.size() - 1, site.choice);
  return true;
}

bool long_string(const Site& site, Mutation& out) {
  out.size = site.choice_as_number();
  out.text.assign(out.size + 2, 'a');
  out.text.front() = out.text.back() = '"';
  return true;
}

bool quote_scalar(const Site& site, Mutation& out) {
  out.text.append("\"").append(site.text()).append("\"");
  return true;
}

bool string_to_number(const Site& site, Mutation& out) {
  out.text = json::unescape(site.document->content(site.token));
  if (out.text.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
  return json::try_parse(out.text).document.has_value();
}

}  // namespace jostle::mutate::make

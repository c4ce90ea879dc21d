#include "learn/refusals/terms.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::learn::refusals {
namespace {

constexpr std::size_t longest_word = 40;
constexpr std::string_view digits = "0123456789";

char letter_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

/// Without colours, and with ASCII for typographic signs.
std::string plain_text(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> signs{
      {{"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""}, {"≤", "<="}, {"≥", ">="}, {"→", "->"}}};
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\x1b[")) {
      at = std::min(text.find_first_not_of("0123456789;", at + 2), text.size());
    } else {
      plain += text[at];
    }
  }
  for (const auto& [sign, ascii] : signs) plain = replaced(std::move(plain), sign, ascii);
  return plain;
}

/// The position of the quote that closes the one at `open`, or 0 if that is no quote, as in "isn't".
std::size_t closing_quote(std::string_view text, std::size_t open) {
  const char quote = text[open];
  if ((quote != '"' && quote != '\'' && quote != '`') || is_word_letter(letter_at(text, open - 1))) return 0;
  for (std::size_t at = open + 1; at < text.size() && text[at] != '\n'; ++at) {
    const bool closes = text[at] == quote || (quote == '`' && text[at] == '\'');
    if (closes && !is_word_letter(letter_at(text, at + 1))) return at;
    if (text[at] == '\\') ++at;
  }
  return 0;
}

std::string unquoted(std::string_view quotation) {
  const std::string_view content = quotation.substr(1, quotation.size() - 2);
  if (!json::has_escape(content)) return std::string(content);
  if (json::try_parse(std::string(quotation)).document) return json::unescape(content);
  return replaced(replaced(std::string(content), "\\n", "\n"), "\\'", "'");
}

bool continues_word(std::string_view text, std::size_t at) {
  const char letter = letter_at(text, at);
  const char next = letter_at(text, at + 1);
  if (letter == '-') return next != '>';
  if (letter == '.') return is_word_letter(next) || next == '/';
  if (letter == ':') return next == '/' || (is_digit(next) && is_digit(letter_at(text, at - 1)));
  return is_word_letter(letter) || static_cast<unsigned char>(letter) >= 0x80 ||
         std::string_view("/\\$#@~+").find(letter) != std::string_view::npos;
}

/// The term that the text has at `at`, which is no space, and its length.
std::pair<Term, std::size_t> term_at(std::string_view text, std::size_t at) {
  if (const std::size_t close = closing_quote(text, at))
    return {Term{.kind = Term::Kind::quoted, .text = unquoted(text.substr(at, close + 1 - at))}, close + 1 - at};
  if (among(text.substr(at, 2), "-> <= >= ..")) return {mark_term(text.substr(at, 2)), 2};
  std::size_t end = at;
  while (continues_word(text, end)) ++end;
  if (end == at) return {mark_term(text.substr(at, 1)), 1};
  return {bare_term(text.substr(at, end - at)), end - at};
}

/// Such as "1-10".
bool is_dashed_range(const Term& term) {
  const std::size_t dash = term.word.find_first_not_of(digits);
  return dash > 0 && letter_at(term.word, dash) == '-' && is_number(term.word.substr(dash + 1));
}

}  // namespace

bool is_number(std::string_view text) {
  return !text.empty() && text.size() <= longest_word && (is_digit(text[0]) || text[0] == '-') &&
         is_digit(text.back()) && json::try_parse(std::string(text)).document;
}

bool is_safe(std::string_view text) {
  if (is_number(text)) return true;
  if (text.starts_with('$') || text.starts_with('@')) text.remove_prefix(1);
  return !text.empty() && text.size() <= longest_word && text[0] != '-' && lower_case(text) != "localhost" &&
         std::ranges::all_of(text, [](char letter) { return is_word_letter(letter) || letter == '-'; });
}

Term bare_term(std::string_view text) { return {Term::Kind::bare, std::string(text), lower_case(text)}; }
Term mark_term(std::string_view text) { return {Term::Kind::mark, std::string(text), std::string(text)}; }

const Term& Terms::operator[](std::size_t at) const {
  static const Term none;
  return at < size() ? all[at] : none;
}

std::size_t Terms::find(std::string_view list, std::size_t from) const {
  while (from < size() && !all[from].is(list)) ++from;
  return std::min(from, size());
}

std::size_t Terms::skip(std::string_view list, std::size_t from) const {
  while ((*this)[from].is(list)) ++from;
  return from;
}

std::size_t Terms::after_group(std::size_t at) const {
  for (int depth = 0; at < size(); ++at) {
    if (all[at].is("( [ {")) ++depth;
    if (all[at].is(") ] }")) --depth;
    if (depth <= 0) return at + 1;
  }
  return size();
}

Terms Terms::slice(std::size_t begin, std::size_t end) const {
  Terms part;
  for (std::size_t at = begin; at < std::min(end, size()); ++at) part.all.push_back(all[at]);
  return part;
}

Terms terms_of(std::string_view text) {
  const std::string plain = plain_text(text);
  Terms terms;
  std::size_t end = 0;
  for (std::size_t at = 0; (at = plain.find_first_not_of(" \t\r", end)) != std::string::npos;) {
    auto [term, length] = term_at(plain, at);
    term.is_attached = at == end && at > 0;
    end = at + length;
    if (is_dashed_range(term)) {
      const std::vector<std::string> ends = split(term.text, "-");
      terms.all.insert(terms.all.end(), {bare_term(ends.front()), mark_term(".."), bare_term(ends.back())});
    } else {
      terms.all.push_back(std::move(term));
    }
  }
  return terms;
}

}  // namespace jostle::learn::refusals

#include "json/fresh_value.hpp"

#include <algorithm>
#include <vector>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"
#include "json/number.hpp"
#include "json/string.hpp"

namespace jostle::json {
namespace {

constexpr std::uint64_t enough_values = 3'000'000;
constexpr std::uint64_t values_of_a_number = 10'000'000;
constexpr std::uint64_t fewest_values = 8'000;    ///< Those of three letters.
constexpr std::size_t fewest_unedited_bytes = 3;  ///< Fewer may be the same by chance.
constexpr std::string_view decimal_digits = "0123456789";

// A mark is taken out of the reply wherever it stands. With vowels, it would now and then be part of a word there.
constexpr std::string_view small_letters = "bcdfghjklmnpqrstvwxz";
constexpr std::string_view capital_letters = "BCDFGHJKLMNPQRSTVWXZ";

/// Such as `shop.example.com`, `10.0.0.1:80` or `::1`.
bool looks_like_host(std::string_view text) {
  const std::string name = lower_case(text.substr(0, text.find('/')));
  if (std::ranges::count(name, ':') >= 2) return consists_of(name, "0123456789abcdef:.[]");
  return name.find('.') != std::string::npos && name.front() != '.' &&
         consists_of(name, "abcdefghijklmnopqrstuvwxyz0123456789-.:");
}

/// The bytes that may change: those before an `@`, or the last step of a path, and never a host's.
struct Changeable {
  std::size_t begin;
  std::size_t end;
  std::string_view lead;  ///< What has to come before added letters, and after them.
  std::string_view trail;
};

std::optional<Changeable> changeable_part(std::string_view value) {
  const std::size_t scheme = value.find("://");
  const std::size_t at_sign = value.find('@');
  if (scheme == std::string_view::npos && at_sign != std::string_view::npos) return Changeable{0, at_sign};
  if (scheme == std::string_view::npos && !looks_like_host(value))
    return Changeable{value.rfind('/') + 1, value.size()};
  const std::size_t path = value.find('/', scheme == std::string_view::npos ? 0 : scheme + 3);
  if (path != std::string_view::npos) return Changeable{value.rfind('/') + 1, value.size()};
  if (scheme != std::string_view::npos) return Changeable{value.size(), value.size(), "/"};
  // RFC 2606 keeps this domain free. No address can be made so.
  if (value.find(':') != std::string_view::npos || consists_of(value, "0123456789.")) return std::nullopt;
  return Changeable{value.size(), value.size(), ".", ".example"};
}

std::string_view alphabet_of(char letter, bool is_hex) {
  if (letter >= 'a' && letter <= 'z') return is_hex ? decimal_digits : small_letters;
  if (letter >= 'A' && letter <= 'Z') return is_hex ? decimal_digits : capital_letters;
  return letter >= '0' && letter <= '9' ? decimal_digits : "";
}

/// Puts new text in the place of the value's bytes from `at`: as many as it has, or none.
struct Replacement {
  std::size_t at;
  std::size_t size;
  std::string text;
  bool is_scarce = false;
};

std::optional<Replacement> of_same_length(std::string value, Changeable part, std::uint64_t number) {
  const bool is_hex = value.size() >= 16 && consists_of(lower_case(value), "0123456789abcdef-");
  std::uint64_t values = 1;
  std::size_t at = part.end;
  // The mark has to be ASCII, to be found again in a reply however that escapes.
  while (at > part.begin && values < enough_values && (is_word_letter(value[at - 1]) || value[at - 1] == '-')) {
    const std::string_view alphabet = alphabet_of(value[--at], is_hex);
    if (alphabet.empty()) continue;
    value[at] = alphabet[number % alphabet.size()];
    number /= alphabet.size();
    values *= alphabet.size();
  }
  if (values < fewest_values) return std::nullopt;
  return Replacement{at, part.end - at, value.substr(at, part.end - at), values < enough_values};
}

/// Nothing where that is the same as of_same_length(). The mark has the prefix too, since a few digits alone would be
/// found in a reply by chance.
std::optional<Replacement> with_other_last_digits(const std::string& value, Changeable part, std::uint64_t number) {
  const std::size_t digits = std::string_view(value).substr(0, part.end).find_last_not_of(decimal_digits) + 1;
  std::size_t start = digits;
  while (start > part.begin && (is_word_letter(value[start - 1]) || value[start - 1] == '-')) --start;
  std::optional<Replacement> change = of_same_length(value, {digits, part.end}, number);
  if (!change || !change->is_scarce || start == digits) return std::nullopt;
  return Replacement{start, part.end - start, value.substr(start, digits - start) + change->text, true};
}

Replacement longer(std::string_view value, Changeable part, std::uint64_t number) {
  std::string_view alphabet =
      value == upper_case(value) && value != lower_case(value) ? capital_letters : small_letters;
  if (consists_of(value, decimal_digits)) alphabet = decimal_digits;
  std::string added;
  for (std::uint64_t values = 1; values < enough_values; values *= alphabet.size(), number /= alphabet.size())
    added += alphabet[number % alphabet.size()];
  return {part.end, 0, formatted("{}{}{}", part.lead, added, part.trail)};
}

/// A character that was escaped stays so.
std::string respelled(std::string_view content, const Replacement& change) {
  std::string out = "\"";
  std::string plain;
  for (bool is_done = false; !is_done || !content.empty();) {
    if (change.size == 0 && plain.size() == change.at) out += change.text;
    is_done = content.empty();
    if (is_done) break;
    const auto [code, size] = first_character(content);
    const bool is_replaced = plain.size() >= change.at && plain.size() < change.at + change.size;
    if (!is_replaced) {
      out += content.substr(0, size);
    } else if (size > 1) {
      append_unicode_escape(out, static_cast<unsigned char>(change.text[plain.size() - change.at]));
    } else {
      out += change.text[plain.size() - change.at];
    }
    plain += unescape(content.substr(0, size));
    content.remove_prefix(size);
  }
  return out + '"';
}

std::optional<Replacement> replacement_in(const std::string& value, Changeable part, FreshForm form,
                                          std::uint64_t number) {
  if (form == FreshForm::longer) return longer(value, part, number);
  if (form == FreshForm::last_digits) return with_other_last_digits(value, part, number);
  return of_same_length(value, part, number);
}

std::optional<FreshValue> fresh_string(std::string_view content, FreshForm form, std::uint64_t number) {
  std::string value = unescape(content);
  // What follows the last letter or digit stays, such as the characters that `probe` adds.
  while (form != FreshForm::longer && !value.empty() && alphabet_of(value.back(), false).empty()) value.pop_back();
  const std::optional<Changeable> part = changeable_part(value);
  if (!part) return std::nullopt;
  const std::optional<Replacement> change = replacement_in(value, *part, form, number);
  if (!change) return std::nullopt;
  return FreshValue{respelled(content, *change), change->text, value.substr(change->at, change->size),
                    change->is_scarce};
}

/// For a whole number. The new one has enough digits not to be in a reply by chance, and a small one stays in 31 bits.
std::optional<FreshValue> fresh_number(std::string_view token, std::uint64_t number) {
  const Decimal decimal = to_decimal(token);
  const std::int64_t zeros = decimal.is_zero() ? 0 : small_exponent(decimal.exponent).value_or(-1);
  if (decimal.negative || zeros < 0 || std::ssize(decimal.digits) + zeros > 18) return std::nullopt;
  const std::uint64_t value =
      whole_number(decimal.digits + std::string(static_cast<std::size_t>(zeros), '0')).value_or(0);
  const std::string fresh = std::to_string(value + values_of_a_number + (number % values_of_a_number));
  const NumberParts parts = split_number(token);
  const std::string fraction = parts.fraction.empty() ? "" : '.' + std::string(parts.fraction.size(), '0');
  return FreshValue{formatted("{}{}{}", fresh, fraction, parts.exponent.empty() ? "" : "e0"), fresh,
                    std::to_string(value)};
}

/// Bytes of a string token that an edited value still has.
struct Unedited {
  std::size_t begin;
  std::size_t end;
  std::size_t in_edited;
};

/// All that is between the quotes, or else its two ends.
std::vector<Unedited> unedited_parts(std::string_view token, std::string_view edited) {
  const std::size_t end = token.size() - 1;
  if (const std::size_t at = edited.find(token.substr(1, end - 1)); at != std::string_view::npos) return {{1, end, at}};
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(token, edited).in1 - token.begin());
  const auto tail = static_cast<std::size_t>(
      std::mismatch(token.rbegin(), token.rend(), edited.rbegin(), edited.rend()).first - token.rbegin());
  return {{token.size() - tail, end, edited.size() - tail}, {1, head, 1}};
}

bool has_many_values(std::string_view text, FreshForm form) {
  if (form == FreshForm::last_digits) text.remove_prefix(text.find_last_not_of(decimal_digits) + 1);
  std::uint64_t values = 1;
  for (const char letter : text)
    values = std::min(fewest_values, values * std::max<std::size_t>(1, alphabet_of(letter, false).size()));
  return values == fewest_values;
}

}  // namespace

std::optional<FreshValue> fresh_value(std::string_view token, FreshForm form, std::uint64_t number) {
  if (token.starts_with('"')) return fresh_string(token.substr(1, token.size() - 2), form, number);
  return form == FreshForm::same_length ? fresh_number(token, number) : std::nullopt;
}

std::optional<FreshValue> fresh_edited_value(std::string_view edited, std::string_view token, FreshForm form,
                                             std::uint64_t number) {
  // Added letters would undo a cut, which may be meant to make the value too short.
  if (form == FreshForm::longer && edited.size() < token.size() && edited.size() > 1 && edited.ends_with('"'))
    return std::nullopt;
  // Of the next number's value, only the last letter would differ, and that may be the edited one.
  const auto whole = token.starts_with('"') ? fresh_value(token, form, hash(std::to_string(number))) : std::nullopt;
  const std::size_t at = whole ? whole->text.rfind(whole->mark) : std::string::npos;
  if (!whole || at >= token.size() || !token.substr(at).starts_with(whole->was)) return std::nullopt;
  for (const Unedited& part : unedited_parts(token, edited)) {
    const std::size_t begin = std::max(at, part.begin);
    const std::size_t end = std::min(at + whole->was.size(), part.end);
    if (begin > end) continue;
    const std::string was(token.substr(begin, end - begin));
    const bool is_enough = form == FreshForm::longer ? part.begin < at && part.end - part.begin >= fewest_unedited_bytes
                                                     : has_many_values(was, form);
    if (!is_enough) continue;
    const std::string mark = form == FreshForm::longer ? whole->mark : whole->mark.substr(begin - at, was.size());
    return FreshValue{std::string(edited).replace(part.in_edited + begin - part.begin, was.size(), mark), mark, was};
  }
  return std::nullopt;
}

}  // namespace jostle::json

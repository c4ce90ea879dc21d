#include "spell/numbers.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/number.hpp"
#include "spell/catalogue.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

std::int64_t length(std::string_view text) { return static_cast<std::int64_t>(text.size()); }
std::string_view mantissa(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char byte) { return byte == 'e' || byte == 'E'; })};
}

std::string point_zero(std::string_view text) {
  return text.find_first_of(".eE") == std::string_view::npos ? formatted("{}.0", text) : "";
}

std::string plain(std::string_view text) {
  const json::Decimal value = json::to_decimal(text);
  return value.is_zero() ? "0" : written_out(value.digits, value.exponent);
}

std::string as_integer(std::string_view text) {
  std::string out = plain(text);
  return out.find('.') == std::string::npos ? out : "";
}

NumberForm trailing_zeros(std::size_t count) {
  return [count](std::string_view text) {
    const std::string_view front = mantissa(text);
    const bool has_point = front.find('.') != std::string_view::npos;
    return std::string(front).append(has_point ? "" : ".").append(count, '0').append(text.substr(front.size()));
  };
}

/// Keeps the digits, and writes the exponent, 0 if there is none, with this letter and these optional parts.
NumberForm exponent_as(char letter, std::string_view plus, std::string_view zeros) {
  return [=](std::string_view text) {
    const std::string exponent = json::add_to_exponent(json::split_number(text).exponent, 0);
    const bool negative = exponent[0] == '-';
    if (plus == "-" && exponent != "0") return std::string();
    return formatted("{}{}{}{}{}", mantissa(text), letter, negative ? "-" : plus, zeros,
                     exponent.substr(negative ? 1 : 0));
  };
}

/// All the digits as an integer, with some more zeros: `1999e-2`.
NumberForm point_right(std::size_t zeros) {
  return [zeros](std::string_view text) {
    const json::NumberParts parts = json::split_number(text);
    std::string digits = formatted("{}{}{:0>{}}", parts.integer, parts.fraction, "", zeros);
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    const std::int64_t moved = length(parts.fraction) + static_cast<std::int64_t>(zeros);
    return formatted("{}e{}", digits, json::add_to_exponent(parts.exponent, -moved));
  };
}

std::string scientific(std::string_view text) {
  const json::Decimal value = json::to_decimal(text);
  if (value.is_zero()) return "";
  return formatted("{}{}{}e{}", value.digits[0], value.digits.size() > 1 ? "." : "", value.digits.substr(1),
                   json::add_to_exponent(value.exponent, length(value.digits) - 1));
}

std::string point_left(std::string_view text) {
  const json::Decimal value = json::to_decimal(text);
  if (value.is_zero()) return "";
  return formatted("0.00{}e{}", value.digits, json::add_to_exponent(value.exponent, length(value.digits) + 2));
}

std::string shortest(std::string_view text) {
  const json::Decimal value = json::to_decimal(text);
  const std::string out = plain(text);
  const std::string with_exponent = formatted("{}e{}", value.digits, value.exponent);
  return out.empty() || (!value.is_zero() && with_exponent.size() < out.size()) ? with_exponent : out;
}

NumberForm zero_as(std::string_view zero) {
  return [zero](std::string_view text) { return std::string(json::to_decimal(text).is_zero() ? zero : ""); };
}

void respell_number(const json::Document& document, json::TokenId id, const NumberForm& form,
                    const json::EditSink& out) {
  const std::string_view source = document.text(id);
  const std::size_t sign = source[0] == '-' ? 1 : 0;
  std::string text = form(source.substr(sign));
  if (text.empty() || text == source.substr(sign)) return;
  if (sign > 0) text.insert(0, 1, '-');
  out(json::Splice{document.span(id), std::move(text)});
}

/// Hundreds of zeros on each of a million numbers would test little but the program's memory.
void respell_some_numbers(const json::Document& document, const NumberForm& form, const json::EditSink& out) {
  constexpr std::size_t most = 8192;
  std::vector<json::TokenId> numbers =
      representatives(document, most, [&](json::TokenId id) { return document.kind(id) == json::Kind::number; });
  std::ranges::sort(numbers);
  for (const json::TokenId id : numbers) respell_number(document, id, form, out);
}

Spelling number(std::string name, Rarity rarity, std::string description, NumberForm form,
                decltype(&respell_numbers) respell = respell_numbers) {
  return {std::move(name), Group::number, rarity, std::move(description),
          [form = std::move(form), respell](const json::Document& document, std::uint64_t, const json::EditSink& out) {
            respell(document, form, out);
          }};
}

}  // namespace

std::string written_out(std::string_view digits, std::string_view exponent) {
  constexpr std::int64_t most_zeros = 40;
  const auto shift = json::small_exponent(exponent);
  if (!shift || *shift > most_zeros || -*shift - length(digits) > most_zeros) return "";
  if (*shift >= 0) return formatted("{}{:0>{}}", digits, "", *shift);
  std::string out = formatted("{:0>{}}", digits, 1 - *shift);
  return out.insert(static_cast<std::size_t>(length(out) + *shift), ".");
}

std::size_t size_without_zeros(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos || mantissa(text) != text) return text.size();
  return std::max(point + 2, text.find_last_not_of('0') + 1);
}

json::Span trailing_zeros_in(std::string_view text) {
  const std::string_view front = mantissa(text);
  if (front.find('.') == std::string_view::npos) return {};
  return {static_cast<json::Offset>(front.find_last_not_of('0') + 1), static_cast<json::Offset>(front.size())};
}

Rarity rarity_of_zeros(std::size_t count) {
  // Money and `printf` have up to 8 decimals, and the widest decimal columns of databases 38.
  if (count <= 8) return Rarity::everyday;
  return count <= 40 ? Rarity::unusual : Rarity::extreme;
}

void respell_numbers(const json::Document& document, const NumberForm& form, const json::EditSink& out) {
  // Dozens of zeros on each of a million small numbers would only get the case skipped for its size.
  const std::size_t most_bytes = (4 << 20) + (8 * document.source().size());
  std::size_t bytes = 0;
  const json::EditSink counting = [&](json::Edit&& edit) {
    bytes += std::get<json::Splice>(edit).text.size();
    out(std::move(edit));
  };
  for (json::TokenId id = 0; id < document.size() && bytes < most_bytes; ++id) {
    if (document.kind(id) == json::Kind::number) respell_number(document, id, form, counting);
  }
}

std::vector<Spelling> number_spellings() {
  using enum Rarity;
  std::vector<Spelling> spellings{
      number("point-zero", everyday, "3 as 3.0", point_zero),
      number("integer", everyday, "3.0 as 3", as_integer),
      number("written-out", everyday, "1.5e3 as 1500, 4.50 as 4.5", plain),
      number("shortest", unusual, "1000 as 1e3, 4.50 as 4.5", shortest),
      number("scientific", everyday, "19.99 as 1.999e1", scientific),
      number("point-right", unusual, "19.99 as 1999e-2", point_right(0)),
      number("point-far-right", unusual, "19.99 as 1999000e-5", point_right(3)),
      number("point-left", unusual, "19.99 as 0.001999e4", point_left),
      number("exponent", unusual, "3 as 3e0", exponent_as('e', "", "")),
      number("exponent-capital", unusual, "3 as 3E0", exponent_as('E', "", "")),
      number("exponent-plus", unusual, "3 as 3e+0", exponent_as('e', "+", "")),
      number("exponent-minus", unusual, "3 as 3e-0", exponent_as('e', "-", "")),
      number("exponent-padded", unusual, "3 as 3e00, 1e3 as 1e03", exponent_as('e', "", "0")),
      number("zero-e4", unusual, "0 as 0e4", zero_as("0e4")),
      number("zero-e400", extreme, "0 as 0e400", zero_as("0e400")),
  };
  // The counts lie around the digits that a float, a double, 64 and 128 bits hold, and a double's exponent.
  for (const std::size_t count : {1, 3, 8, 16, 20, 24, 40, 100, 400}) {
    spellings.push_back(number(formatted("zeros-{}", count), rarity_of_zeros(count),
                               counted(count, "more trailing zero"), trailing_zeros(count),
                               rarity_of_zeros(count) == extreme ? respell_some_numbers : respell_numbers));
  }
  return spellings;
}

}  // namespace jostle::spell

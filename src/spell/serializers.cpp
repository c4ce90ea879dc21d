// How real serializers write a document with their default settings. docs/spellings.md gives the sources.
#include <algorithm>
#include <cstdlib>

#include "base/format.hpp"
#include "json/number.hpp"
#include "json/string.hpp"
#include "spell/catalogue.hpp"
#include "spell/numbers.hpp"
#include "spell/order.hpp"
#include "spell/strings.hpp"
#include "spell/whitespace.hpp"

namespace jostle::spell {
namespace {

/// How a language prints a double.
struct Doubles {
  int least_plain;  ///< The first digit's powers of ten for which there is no exponent.
  int most_plain;
  std::string_view whole;      ///< What follows a whole number.
  std::string_view one_digit;  ///< What follows a lone digit before an exponent.
  std::string_view mark = "e";
  std::string_view plus = "+";
  int exponent_width = 1;
  bool fractions_are_plain = false;  ///< Also above `most_plain`.

  std::string operator()(std::string_view text) const {
    if (text.find_first_of(".eE") == std::string_view::npos) return "";
    const json::Decimal value = json::to_decimal(text);
    if (value.is_zero()) return formatted("0{}", whole);
    const auto last = json::small_exponent(value.exponent);
    const std::int64_t power = last.value_or(0) + static_cast<std::int64_t>(value.digits.size()) - 1;
    // A serializer would round such a number, and that is no spelling of it.
    if (!last || value.digits.size() > 17 || std::abs(power) > 307) return "";
    if (power >= least_plain && (power <= most_plain || (fractions_are_plain && *last < 0)))
      return written_out(value.digits, value.exponent).append(*last >= 0 ? whole : "");
    const std::string rest =
        value.digits.size() > 1 ? formatted(".{}", value.digits.substr(1)) : std::string(one_digit);
    return formatted("{}{}{}{}{:0{}}", value.digits[0], rest, mark, power < 0 ? "-" : plus, std::abs(power),
                     exponent_width);
  }
};

constexpr Doubles python_doubles{.least_plain = -4, .most_plain = 15, .whole = ".0", .exponent_width = 2};
constexpr Doubles javascript_doubles{.least_plain = -6, .most_plain = 20};
constexpr Doubles php_doubles{.least_plain = -4, .most_plain = 16, .one_digit = ".0"};
constexpr Doubles orjson_doubles{.least_plain = -5, .most_plain = 15, .whole = ".0"};
constexpr Doubles ruby_3_doubles{.least_plain = -4,
                                 .most_plain = 14,
                                 .whole = ".0",
                                 .one_digit = ".0",
                                 .exponent_width = 2,
                                 .fractions_are_plain = true};
constexpr Doubles ruby_4_doubles{.least_plain = -9, .most_plain = 14, .whole = ".0", .fractions_are_plain = true};
constexpr Doubles dotnet_doubles{.least_plain = -4, .most_plain = 16, .mark = "E", .exponent_width = 2};
constexpr Doubles java_doubles{
    .least_plain = -3, .most_plain = 6, .whole = ".0", .one_digit = ".0", .mark = "E", .plus = ""};

/// PostgreSQL's numeric keeps every digit after the point, and never has an exponent.
std::string numeric(std::string_view text) {
  const json::NumberParts parts = json::split_number(text);
  std::string digits = formatted("{}{}", parts.integer, parts.fraction);
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
  const std::string exponent = json::add_to_exponent(parts.exponent, -static_cast<std::int64_t>(parts.fraction.size()));
  return digits == "0" && exponent[0] != '-' ? digits : written_out(digits, exponent);
}

bool among(char32_t code, std::u32string_view codes) { return codes.find(code) != std::u32string_view::npos; }
bool is_odd_control(char32_t code) { return code < ' ' && json::short_escape(code) == 0; }
Form escaped_if(bool condition, Form form) { return condition ? form : Form::shortest; }

Form raw(char32_t /*code*/, bool /*is_escaped*/) { return Form::shortest; }
Form python(char32_t code, bool /*is_escaped*/) { return escaped_if(code >= 0x7F, Form::lower); }
Form go(char32_t code, bool /*is_escaped*/) { return escaped_if(among(code, U"<>&\u2028\u2029"), Form::lower); }
Form php(char32_t code, bool /*is_escaped*/) {
  return code == '/' ? Form::short_escape : escaped_if(code >= 0x80, Form::lower);
}
Form jackson_2(char32_t code, bool /*is_escaped*/) {
  return escaped_if(code >= 0x10000 || is_odd_control(code), Form::upper);
}
Form jackson_3(char32_t code, bool /*is_escaped*/) { return escaped_if(is_odd_control(code), Form::upper); }
Form gson(char32_t code, bool /*is_escaped*/) { return escaped_if(among(code, U"<>&'=\u2028\u2029"), Form::lower); }
Form dotnet(char32_t code, bool /*is_escaped*/) {
  return escaped_if(code >= 0x7F || is_odd_control(code) || among(code, U"+\"<>&'`"), Form::upper);
}

std::string_view spaced(const Gap& gap, std::string& /*room*/) { return gap.after_separator() ? " " : ""; }
std::string_view one_line(const Gap& gap, std::string& /*room*/) { return gap.after == Gap::edge ? "\n" : ""; }

/// Objects are indented; arrays stay on their line.
std::string_view jackson_pretty(const Gap& gap, std::string& /*room*/) {
  if (gap.open.empty() || gap.after == ',') return "";
  if (gap.open.back() == '[' || gap.in_empty() || gap.before == ':' || gap.after == ':') return " ";
  return new_line(static_cast<std::size_t>(std::ranges::count(gap.open, '{')) - (gap.before_closing() ? 1 : 0),
                  Indent::two_spaces);
}

/// A part that is missing stays as the fixture has it.
struct Profile {
  Escaping strings = nullptr;
  NumberForm numbers;
  Layout layout;
  Arrangement order;
  bool keeps_minus_zero = true;

  void operator()(const json::Document& document, std::uint64_t /*seed*/, const json::EditSink& out) const {
    const auto if_written = [&](json::Edit&& edit) {
      const std::string& text = std::get<json::Splice>(edit).text;
      if (keeps_minus_zero || text[0] != '-' || !json::to_decimal(text).is_zero()) out(std::move(edit));
    };
    if (numbers) respell_numbers(document, numbers, if_written);
    if (order) reorder(document, order, out);
    if (layout) lay_out(document, layout, out);
    if (strings == nullptr) return;
    respell_text(document, json::Kind::string, strings, out);
    respell_text(document, json::Kind::key, strings, out);
  }
};

}  // namespace

std::vector<Spelling> serializer_spellings() {
  using enum Rarity;
  constexpr Group group = Group::serializer;
  return {
      {"python", group, everyday, "Python json.dumps", Profile{python, python_doubles, spaced}},
      {"javascript", group, everyday, "JavaScript JSON.stringify",
       Profile{raw, javascript_doubles, compact, indices_first, false}},
      {"go", group, everyday, "Go encoding/json", Profile{go, javascript_doubles, one_line, json::sort_members}},
      {"php", group, everyday, "PHP json_encode", Profile{php, php_doubles}},
      {"ruby", group, everyday, "Ruby JSON.generate", Profile{raw, ruby_3_doubles}},
      {"jackson", group, everyday, "Jackson", Profile{jackson_2, java_doubles, jackson_pretty}},
      {"gson", group, everyday, "Gson", Profile{gson, java_doubles}},
      {"postgresql", group, everyday, "PostgreSQL jsonb", Profile{nullptr, numeric, spaced, by_length, false}},
      {"dotnet", group, everyday, ".NET System.Text.Json", Profile{dotnet, dotnet_doubles}},
      {"orjson", group, everyday, "Python orjson", Profile{raw, orjson_doubles}},
      {"ruby-4", group, everyday, "Ruby JSON.generate", Profile{raw, ruby_4_doubles}},
      {"jackson-3", group, everyday, "Jackson", Profile{jackson_3, java_doubles, jackson_pretty}},
  };
}

}  // namespace jostle::spell

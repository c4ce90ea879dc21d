#include "schema/pcre_syntax.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/format.hpp"
#include "json/string.hpp"

namespace jostle::schema {
namespace {

constexpr std::string_view ecma_spaces = R"(\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff)";
constexpr std::string_view ecma_non_spaces =
    R"(\x00-\x08\x0e-\x1f!-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff)"
    R"(\u3001-\ufefe\uff00-\u{10ffff})";

using CategoryName = std::pair<std::string_view, std::string_view>;

/// PCRE2 knows Unicode's general categories only by their short names.
// clang-format off
constexpr auto category_names = std::to_array<CategoryName>({
    {"Letter", "L"}, {"Cased_Letter", "L&"}, {"Uppercase_Letter", "Lu"}, {"Lowercase_Letter", "Ll"},
    {"Titlecase_Letter", "Lt"}, {"Modifier_Letter", "Lm"}, {"Other_Letter", "Lo"},
    {"Mark", "M"}, {"Combining_Mark", "M"}, {"Nonspacing_Mark", "Mn"}, {"Spacing_Mark", "Mc"}, {"Enclosing_Mark", "Me"},
    {"Number", "N"}, {"Decimal_Number", "Nd"}, {"digit", "Nd"}, {"Letter_Number", "Nl"}, {"Other_Number", "No"},
    {"Punctuation", "P"}, {"punct", "P"}, {"Connector_Punctuation", "Pc"}, {"Dash_Punctuation", "Pd"},
    {"Open_Punctuation", "Ps"}, {"Close_Punctuation", "Pe"}, {"Initial_Punctuation", "Pi"},
    {"Final_Punctuation", "Pf"}, {"Other_Punctuation", "Po"},
    {"Symbol", "S"}, {"Math_Symbol", "Sm"}, {"Currency_Symbol", "Sc"}, {"Modifier_Symbol", "Sk"}, {"Other_Symbol", "So"},
    {"Separator", "Z"}, {"Space_Separator", "Zs"}, {"Line_Separator", "Zl"}, {"Paragraph_Separator", "Zp"},
    {"Other", "C"}, {"Control", "Cc"}, {"cntrl", "Cc"}, {"Format", "Cf"}, {"Surrogate", "Cs"}, {"Private_Use", "Co"},
    {"Unassigned", "Cn"},
});
// clang-format on

std::string_view pcre_property(std::string_view name) {
  if (name.starts_with("gc=") || name.starts_with("General_Category=")) name.remove_prefix(name.find('=') + 1);
  const auto* const row = std::ranges::find(category_names, name, &CategoryName::first);
  return row == category_names.end() ? name : row->second;
}

bool starts_with_set(std::string_view text) {
  return text.size() >= 2 && text[0] == '\\' && std::string_view("dDsSwWpP").find(text[1]) != std::string_view::npos;
}

bool starts_with_code_unit(std::string_view text) {
  return text.size() >= 6 && text.starts_with("\\u") &&
         text.substr(2, 4).find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

class PcreRewriter {
 public:
  explicit PcreRewriter(std::string_view pattern) : rest_(pattern) {}

  std::string run() {
    while (!rest_.empty()) {
      const bool is_set = starts_with_set(rest_);
      if (rest_.size() >= 2 && rest_[0] == '\\') {
        escape();
      } else if (in_class_) {
        class_character();
      } else {
        character();
      }
      after_set_ = is_set;
    }
    return std::move(out_);
  }

 private:
  void replace(std::size_t size, std::string_view text) {
    out_ += text;
    rest_.remove_prefix(size);
  }
  void keep(std::size_t size) { replace(size, rest_.substr(0, size)); }

  void character() {
    if (rest_[0] == '.') return replace(1, R"([^\n\r\u2028\u2029])");
    in_class_ = rest_[0] == '[';
    keep(1);
  }

  void class_character() {
    // These would make a POSIX class, and a hyphen beside a set would make a range.
    const bool is_literal = std::string_view("[:.=").find(rest_[0]) != std::string_view::npos ||
                            (rest_[0] == '-' && (after_set_ || starts_with_set(rest_.substr(1))));
    if (is_literal) out_ += '\\';
    in_class_ = rest_[0] != ']';
    keep(1);
  }

  void escape() {
    const char letter = rest_[1];
    if (letter == 's' || letter == 'S') {
      const std::string_view set = letter == 's' ? ecma_spaces : ecma_non_spaces;
      return replace(2, in_class_ ? std::string(set) : formatted("[{}]", set));
    }
    if (letter == 'v') return replace(2, R"(\x0b)");
    if (starts_with_code_unit(rest_) && starts_with_code_unit(rest_.substr(6))) {
      const Character joined = json::decode_escape(rest_);
      return replace(joined.size, formatted("\\u{{{:x}}}", static_cast<std::uint32_t>(joined.code)));
    }
    if (letter != 'p' && letter != 'P') return keep(2);
    const std::size_t end = rest_.substr(0, 100).find('}');
    if (end == std::string_view::npos || rest_[2] != '{') return keep(2);
    replace(end + 1, formatted("\\{}{{{}}}", letter, pcre_property(rest_.substr(3, end - 3))));
  }

  std::string_view rest_;
  std::string out_;
  bool in_class_ = false;
  bool after_set_ = false;
};

}  // namespace

std::string pcre_syntax(std::string_view pattern) { return PcreRewriter(pattern).run(); }

}  // namespace jostle::schema

#include "generate/edge_values.hpp"

#include <array>

namespace jostle::generation {
namespace {

struct Number {
  std::string_view text;
  std::uint32_t range;  ///< The least power of ten that is above its magnitude.
};

constexpr Number integer(std::string_view text) {
  return {text, static_cast<std::uint32_t>(text.size() - (text[0] == '-' ? 1 : 0))};
}

constexpr auto numbers = std::to_array<Number>({
    {"0", 0},
    {"-0", 0},
    {"0.0", 0},
    {"-0.0", 0},
    {"0e0", 0},
    {"-0E-0", 0},
    {"0.1", 0},
    {"1.0", 1},
    {"1E+2", 3},
    integer("1"),
    integer("-1"),
    integer("127"),
    integer("128"),
    integer("-128"),
    integer("-129"),
    integer("255"),
    integer("256"),
    integer("32767"),
    integer("32768"),
    integer("-32768"),
    integer("-32769"),
    integer("65535"),
    integer("65536"),
    integer("2147483647"),
    integer("2147483648"),
    integer("-2147483648"),
    integer("-2147483649"),
    integer("4294967295"),
    integer("4294967296"),
    integer("9007199254740991"),
    integer("9007199254740992"),
    integer("9007199254740993"),
    integer("9223372036854775807"),
    integer("9223372036854775808"),
    integer("-9223372036854775808"),
    integer("-9223372036854775809"),
    integer("18446744073709551615"),
    integer("18446744073709551616"),
    {"0.30000000000000004", 0},
    {"1e23", 24},
    {"3.4028235e38", 39},
    {"1.4e-45", 0},
    {"5e-324", 0},
    {"2.2250738585072014e-308", 0},
    {"2.2250738585072011e-308", 0},
    {"9.99e307", 308},
    {"1.7976931348623157e308", 309},
    {"1e400", 401},
});

struct Text {
  std::string_view quoted;
  bool ascii = true;
  bool breaks_line = false;
};

constexpr Text raw(std::string_view quoted) { return {quoted, false}; }
constexpr Text line_break(std::string_view quoted) { return {quoted, false, true}; }

constexpr auto strings = std::to_array<Text>({
    {R"("")"},
    {R"(" ")"},
    {R"("null")"},
    {R"("true")"},
    {R"("0")"},
    {R"("NaN")"},
    {R"("{}")"},
    {R"("/*")"},
    {R"("\\")"},
    {R"("\\\"")"},
    {R"("\\u0041")"},
    {R"("\r\n")"},
    {R"("\u0000")"},
    {R"("\u001f")"},
    {R"("\u0022")"},
    {R"("\u2028")"},
    {R"("\ud7ff")"},
    {R"("\ue000")"},
    {R"("\ufeff")"},
    {R"("\uffff")"},
    {R"("\ud800\udc00")"},
    {R"("\udbff\udfff")"},
    {"\"\x7F\""},
    raw("\"\xC2\x80\""),
    raw("\"\xDF\xBF\""),
    raw("\"\xE0\xA0\x80\""),
    raw("\"\xED\x9F\xBF\""),
    raw("\"\xEE\x80\x80\""),
    raw("\"\xEF\xBB\xBF\""),
    raw("\"\xEF\xBF\xBD\""),
    raw("\"\xEF\xBF\xBF\""),
    raw("\"\xF0\x90\x80\x80\""),
    raw("\"\xF4\x8F\xBF\xBF\""),
    raw("\"e\xCC\x81\""),
    line_break("\"\xC2\x85\""),
    line_break("\"\xE2\x80\xA8\""),
    line_break("\"\xE2\x80\xA9\""),
});

constexpr auto names = std::to_array<Text>({
    {R"("")"},
    {R"(" ")"},
    {R"("/")"},
    {R"("~")"},
    {R"(".")"},
    {R"("\"")"},
    {R"("\u0000")"},
    {R"("constructor")"},
    raw("\"\xC3\xA9\""),
});

template <typename Table>
const auto& pick(const Table& table, std::uint32_t random) {
  return table[(random * table.size()) >> 8];
}

std::string_view within_limits(const Text& text, const GenerateOptions& options) {
  const bool allowed = text.quoted.size() - 2 <= options.max_string_size && (text.ascii || !options.ascii) &&
                       !(text.breaks_line && options.lines);
  return allowed ? text.quoted : R"("")";
}

}  // namespace

std::string_view edge_number(std::uint32_t random, const GenerateOptions& options) {
  const Number& number = pick(numbers, random);
  return number.text.size() <= options.max_number_size && number.range <= options.max_number_range ? number.text : "0";
}

std::string_view edge_string(std::uint32_t random, const GenerateOptions& options) {
  return within_limits(pick(strings, random), options);
}

std::string_view edge_name(std::uint32_t random, const GenerateOptions& options) {
  return within_limits(pick(names, random), options);
}

}  // namespace jostle::generation

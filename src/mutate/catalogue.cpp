#include "mutate/catalogue.hpp"

#include "base/utf8.hpp"
#include "mutate/formats/format.hpp"
#include "mutate/makers.hpp"

namespace jostle::mutate {
namespace {

using namespace std::string_view_literals;

// No value may be a choice of two `constant` rows: Space relies on that, and a test holds it. Of two other rows that
// give the same mutant the first keeps it, and has to be made to find that out, so the costly ones come last.
std::vector<Mutagen> rows() {
  using enum Action;
  using enum Rarity;
  using enum Sites;
  constexpr SizeLimits lengths{.everyday = 1000, .unusual = 10000};
  constexpr SizeLimits depths{.unusual = 64};
  const std::vector<std::string_view> classic = {"null", "true", "false", "99", "-99", R"("a string")", "[]", "{}"};
  // clang-format off
  return {
    {"set-null", "classic", everyday, "Any value becomes null", replace, value, make::constant, {"null"}},
    {"set-boolean", "classic", everyday, "Any value becomes true or false", replace, value, make::constant,
     {"true", "false"}},
    {"set-number", "classic", everyday, "Any value becomes 99 or -99", replace, value, make::constant, {"99", "-99"}},
    {"set-string", "classic", everyday, R"(Any value becomes "a string")", replace, value, make::constant,
     {R"("a string")"}},
    {"empty-array", "classic", everyday, "Any value becomes []", replace, value, make::constant, {"[]"}},
    {"empty-object", "classic", everyday, "Any value becomes {}", replace, value, make::constant, {"{}"}},
    {"append", "classic", everyday, "An array gains one of those eight values", append, array, make::append, classic},
    {"add-member", "classic", everyday, "An object gains one of them, named x, or xx if that is taken", add, object,
     make::add_member, classic},
    {"remove", "classic", everyday, "A member or element is removed", remove, value, make::remove},
    {"reorder", "classic", everyday, "An object's members are reversed", reorder, object, make::reorder},

    {"zero", "numbers", everyday, "0", replace, number, make::constant, {"0"}},
    {"minus-one", "numbers", everyday, "-1", replace, number, make::constant, {"-1"}},
    {"fraction", "numbers", everyday, "0.5 and -0.1", replace, number, make::constant, {"0.5", "-0.1"}},
    {"int8-edge", "numbers", everyday, "The limits of 8-bit integers, signed and unsigned, and one beyond", replace,
     number, make::constant, {"127", "128", "-128", "-129", "255", "256"}},
    {"int16-edge", "numbers", everyday, "The same for 16 bits", replace, number, make::constant,
     {"32767", "32768", "-32768", "-32769", "65535", "65536"}},
    {"int32-edge", "numbers", unusual, "The same for 32 bits", replace, number, make::constant,
     {"2147483647", "2147483648", "-2147483648", "-2147483649", "4294967295", "4294967296"}},
    {"int64-edge", "numbers", unusual, "The same for 64 bits", replace, number, make::constant,
     {"9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
      "18446744073709551615", "18446744073709551616"}},
    {"big-integer", "numbers", unusual, "2^53+1 and its negative, which a double cannot hold", replace, number,
     make::constant, {"9007199254740993", "-9007199254740993"}},
    {"long-fraction", "numbers", unusual, "More decimals than a double holds", replace, number, make::constant,
     {"0.1234567890123456789012345678901"}},
    {"double-edge", "numbers", extreme, "The largest double and the smallest above 0", replace, number, make::constant,
     {"1.7976931348623157e308", "5e-324"}},
    {"huge-number", "numbers", extreme, "1e400 and -1e400", replace, number, make::constant, {"1e400", "-1e400"}},
    {"tiny-number", "numbers", extreme, "1e-400", replace, number, make::constant, {"1e-400"}},
    {"off-by-one", "numbers", everyday, "An integer plus or minus 1", replace, number, make::off_by_one, {"+", "-"}},
    {"negate", "numbers", everyday, "The other sign", replace, number, make::negate},

    {"empty-string", "strings", everyday, "No characters", replace, string, make::constant, {R"("")"}},
    {"blank-string", "strings", everyday, "Only whitespace", replace, string, make::constant,
     {R"(" ")", R"("\t\r\n")"}},
    {"nul-character", "strings", unusual, "U+0000, escaped", replace, string, make::constant, {R"("a\u0000b")"}},
    {"non-latin", "strings", everyday,
     "Accented, Cyrillic, Chinese and Hebrew letters, and ones that grow in another case", replace, string,
     make::constant, {R"("é")", R"("Жук 漢字 שלום")", R"("İß")"}},
    {"astral", "strings", everyday, "A character beyond U+FFFF", replace, string, make::constant, {R"("😀")"}},
    {"quotes", "strings", everyday, "Quotes and backslashes", replace, string, make::constant,
     {R"("a\"b'c")", R"("a\\b\\")"}},
    {"regex-characters", "strings", unusual, "What a regular expression or glob would act on", replace, string,
     make::constant, {R"("*(a[+?.^$|")"}},
    {"format-characters", "strings", unusual, "What a format string or markup would act on", replace, string,
     make::constant, {R"("%s %d 100%")", R"("{0} {a} {")", R"("<a&b>")"}},
    {"change-character", "strings", everyday, "One character becomes another of its class, at up to 16 positions",
     replace, string, make::change_character,
     {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"}},
    {"trailing-space", "strings", unusual, "A space or a line feed is added", replace, string, make::pad_string,
     {" ", "\\n"}},
    {"long-string", "strings", everyday, "256 or 65,536 characters", replace, string, make::long_string,
     {"256", "65536"}, lengths},

    {"number-to-string", "types", unusual, R"(12 becomes "12")", replace, number, make::quote_scalar},
    {"string-to-number", "types", unusual, R"("12" becomes 12)", replace, string, make::string_to_number},
    {"literal-to-string", "types", unusual, R"(true becomes "true", and so do false and null)", replace, literal,
     make::quote_scalar},
    {"wrap-in-array", "types", unusual, "A value is wrapped in an array", replace, value, make::nest_in_arrays, {"1"}},

    {"duplicate-element", "structure", everyday, "An element occurs twice", duplicate, element, make::duplicate},
    {"copy-sibling", "structure", unusual, "A value becomes that of the one before or after it", replace, value,
     make::copy_sibling, {"previous", "next"}},
    {"copy-cousin", "structure", everyday, "A member takes its value from the object before or after its own", replace,
     member, make::copy_cousin, {"previous", "next"}},
    {"rename-member", "structure", unusual, "A name gains an underscore, or becomes empty", rename, member,
     make::rename, {"_", ""}},
    {"change-case", "structure", unusual, "A name's first letter, or all of it, changes case", rename, member,
     make::change_case, {"first", "upper", "lower"}},
    {"special-name", "structure", unusual, "An object gains a member such as __proto__ or constructor", add, object,
     make::add_special_name, {"__proto__", "constructor", "toString", "__class__", "", "0", "a.b/c~d"}},
    {"valid-format", "formats", everyday, "A date, URL or other known format takes a valid but unusual value", replace,
     string, make::valid_format, make::numbered_variants(formats::max_valid_values)},
    {"near-format", "formats", unusual, "It takes a value that is nearly valid", replace, string, make::near_format,
     make::numbered_variants(formats::max_near_values)},
    {"unix-time", "formats", everyday, "A Unix time becomes a leap day, a midnight or an end of its range", replace,
     number, make::unix_time, make::numbered_variants(formats::find_format("unix-time")->valid.size())},
    {"string-parts", "formats", everyday,
     "Any other string loses, repeats or empties a part, is cut to one character, changes case or gains an ending",
     replace, string, make::string_parts,
     {"character", "drop-last", "backslash", "case", "empty", "separator", "repeat", "drop-first"}},
    {"inner-json", "formats", everyday, "In JSON inside a string, a value is emptied, removed, null, -1 or retyped",
     replace, string, make::inner_json, make::numbered_variants(make::inner_json_variants)},
    {"deep-arrays", "structure", unusual, "A value is put inside 40, 150 or 600 arrays", replace, value,
     make::nest_in_arrays, {"40", "150", "600"}, depths},
    {"deep-objects", "structure", extreme, "A value is put inside 150 or 600 objects", replace, value,
     make::nest_in_objects, {"150", "600"}, depths},
    {"long-array", "structure", everyday, "The last element is repeated 300 or 70,000 times, up to 1 MiB", replace,
     array, make::long_array, {"300", "70000"}, lengths},

    {"cycle", "references", unusual, "A reference leads back to its record, through one other record or many", replace,
     leaf, make::close_cycle, {"2", "64", "3"}},
    {"own-id", "references", unusual, "A reference becomes its own record's id", replace, leaf, make::close_cycle,
     {"1"}},
    {"parent-id", "references", everyday, "A reference becomes the id of its record's parent", replace, leaf,
     make::parent_id},
    {"other-id", "references", everyday, "A reference becomes another id, such as the first, the last or a parent's",
     replace, leaf, make::other_id, {"0", "1", "2", "3"}},
    {"missing-id", "references", everyday, "A reference becomes an id that nothing has", replace, leaf,
     make::missing_id},
    {"cycle-in-list", "references", unusual, "An empty list of references gains one that closes a cycle", append, array,
     make::close_cycle_in_list, {"2", "64", "1"}},
    {"cycle-by-member", "references", unusual, "A record gains the reference that others have, and it closes a cycle",
     add, object, make::close_cycle_by_member, {"2", "64", "1"}},
    {"reverse-edge", "references", everyday, "A list of edges gains its first one the other way round", append, array,
     make::reverse_edge},
    {"same-id", "references", unusual, "An id becomes that of another record", replace, member, make::same_id},
    {"array-length", "references", everyday,
     "A small integer becomes the length of an array near it, or 1 less or more",
     replace, number, make::array_length, {"0", "0-", "0+", "1", "1-", "1+"}},
    {"same-value", "references", everyday, "A value becomes another of its format, or a max becomes its min", replace,
     leaf, make::same_as_partner, {"counterpart", "previous", "next"}},

    {"keep-one", "shape", everyday, "Only one member or element stays", replace, value, make::keep_one,
     {"0", "1", "2", "3", "4", "5"}},
    {"borrow-member", "shape", everyday, "A record gains a member that only records like it have", add, object,
     make::borrow_member, {"0", "1", "2", "3", "4", "5"}},
    {"repeat-first", "shape", everyday, "The first element occurs again at the end", append, array, make::repeat_first},
    {"repeat-last", "shape", everyday, "The last element occurs again at the start", replace, array, make::repeat_last},
    {"repeat-record", "shape", everyday, "The first or last record occurs again with a new id", append, array,
     make::repeat_with_new_id, {"last", "first"}},
    {"copy-element", "shape", everyday, "An array gains an element of another array like it", append, array,
     make::copy_element},
    {"prefix-name", "shape", unusual, "An object gains a member whose name starts with that of another", add, object,
     make::prefix_name, {".x", "_x", "/x"}},
    {"prefix-value", "shape", everyday, "A string becomes a longer form of one in the same member or list", replace,
     string, make::prefix_value, {"_x", ".x"}},
    {"unwrap", "shape", unusual, "An array becomes its first element, or an object its only container", replace, value,
     make::unwrap},
    {"nest-record", "shape", unusual, "A record of a kind that nests is put inside itself, once or 30 times", replace,
     object, make::nest_record, {"1", "30"}},

    {"truncate", "malformed", unusual, "The text ends before, inside or after a value", corrupt, value, make::truncate,
     {"before", "inside", "after"}},
    {"trailing-comma", "malformed", unusual, "A comma before a closing bracket", corrupt, value, make::trailing_comma},
    {"missing-comma", "malformed", unusual, "A space in place of a comma", corrupt, value, make::missing_comma},
    {"comment", "malformed", unusual, "A block or line comment", corrupt, value, make::insert_before,
     {"/* a */", "// a\n"}},
    {"nan", "malformed", unusual, "NaN, Infinity and -Infinity", corrupt, number, make::constant,
     {"NaN", "Infinity", "-Infinity"}},
    {"leading-zero", "malformed", unusual, "12 becomes 012", corrupt, number, make::leading_zero},
    {"bad-number", "malformed", unusual, "+1, 1., .5, 1e and 0x1F", corrupt, number, make::constant,
     {"+1", "1.", ".5", "1e", "0x1F"}},
    {"bad-literal", "malformed", unusual, "True, nul and undefined", corrupt, literal, make::constant,
     {"True", "nul", "undefined"}},
    {"single-quotes", "malformed", unusual, "A string in single quotes", corrupt, string, make::single_quotes},
    {"unquoted-name", "malformed", unusual, "A name without quotes", corrupt, member, make::unquoted_name},
    {"bad-escape", "malformed", unusual, "An unknown or incomplete escape", corrupt, string, make::insert_in_string,
     {"\\x41", "\\u12G4"}},
    {"bad-utf8", "malformed", unusual, "A stray byte, an overlong form, a surrogate or half a character", corrupt,
     string, make::insert_in_string, {"\xFF", "\xC0\xAF", "\xED\xA0\x80", "\xE2\x82"}},
    {"control-character", "malformed", unusual, "A raw line feed, tab or NUL in a string", corrupt, string,
     make::insert_in_string, {"\n", "\t", "\0"sv}},
    {"trailing-text", "malformed", unusual, "A word, a bracket, a NUL or a second document at the end", corrupt, root,
     make::insert_at_end, {" x", "]", "\0"sv, " {}"}},

    {"duplicate-member", "ambiguous", unusual, "A name occurs twice, with the same value or another", corrupt, member,
     make::duplicate_member, {"same", "other"}},
    {"unpaired-surrogate", "ambiguous", unusual, "Half of a surrogate pair, escaped", corrupt, string,
     make::insert_in_string, {"\\ud800", "\\udc00"}},
    {"byte-order-mark", "ambiguous", unusual, "U+FEFF at the start", corrupt, root, make::insert_at_start,
     {byte_order_mark}},
    {"extreme-depth", "ambiguous", extreme, "2,000, 9,000 or 100,000 levels, which a parser may refuse", corrupt, leaf,
     make::nest_in_arrays, {"2000", "9000", "100000"}, depths},
  };
  // clang-format on
}

}  // namespace

std::span<const Mutagen> catalogue() {
  static const std::vector<Mutagen> table = rows();
  return table;
}

}  // namespace jostle::mutate

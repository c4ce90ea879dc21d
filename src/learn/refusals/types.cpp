#include "learn/refusals/types.hpp"

#include <algorithm>
#include <array>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "mutate/relations/names.hpp"

namespace jostle::learn::refusals {
namespace {

using json::Kind;

// Hosts and addresses are those reserved for documentation.
constexpr std::array known_types{
    Type{"string str text", Kind::string, R"("example")"},
    Type{"boolean bool", Kind::boolean, "true false"},
    Type{"number numeric float double decimal bigdecimal f32 f64 float32 float64", Kind::number, "1 0"},
    Type{"integer int whole biginteger bigint", Kind::number, "1 0", true},
    Type{"u8 uint8", Kind::number, "1 0 255", true},
    Type{"u16 uint16", Kind::number, "1 0 65535", true},
    Type{"u32 uint32", Kind::number, "1 0 4294967295", true},
    Type{"u64 uint64 usize uint unsigned", Kind::number, "1 0 18446744073709551615", true},
    Type{"i8 int8", Kind::number, "1 127 -128", true},
    Type{"i16 int16", Kind::number, "1 32767 -32768", true},
    Type{"i32 int32", Kind::number, "1 2147483647 -2147483648", true},
    Type{"i64 int64 isize", Kind::number, "1 9223372036854775807 -9223372036854775808", true},
    Type{"array list sequence tuple slice vec arraylist hashset collection", Kind::array, R"([] [1] ["example"] [{}])"},
    Type{"object dict dictionary map mapping struct hashmap linkedhashmap", Kind::object, "{}"},
    Type{"date localdate yyyy-mm-dd", Kind::string, R"("2024-01-15" "2024-01-15T12:30:00Z")", true},
    Type{"date-time datetime timestamp instant offsetdatetime zoneddatetime rfc3339 iso8601 iso-8601", Kind::string,
         R"("2024-01-15T12:30:00Z")", true},
    Type{"localdatetime", Kind::string, R"("2024-01-15T12:30:00")", true},
    Type{"time localtime", Kind::string, R"("12:30:00" "2024-01-15T12:30:00Z" "12:30:00Z")", true},
    Type{"duration timedelta", Kind::string, R"("PT1S" "1s")", true},
    Type{"uuid guid", Kind::string, R"("123e4567-e89b-42d3-a456-426614174000")", true},
    Type{"email e-mail", Kind::string, R"("user@example.com")", true},
    Type{"url uri", Kind::string, R"("https://example.com/")", true},
    Type{"hostname host domain", Kind::string, R"("example.com")", true},
    Type{"ipv4 ip", Kind::string, R"("192.0.2.1")", true},
    Type{"ipv6", Kind::string, R"("2001:db8::1")", true},
    Type{"base64", Kind::string, R"("ZXhhbXBsZQ==")", true},
    Type{"semver", Kind::string, R"("1.0.0")", true},
};

struct NameHint {
  std::string_view words;  ///< The first or last of a name.
  std::string_view value;
};

constexpr std::array name_hints{
    NameHint{"is has use allow enable enabled disable disabled active debug verbose force strict", "true"},
    NameHint{"count num size length limit max min offset index page port age amount price quantity qty total width "
             "height depth level priority weight timeout delay interval seconds ms days retries attempts",
             "1"},
    NameHint{"options config settings metadata meta params properties attributes headers env", "{}"},
    NameHint{"at created updated expires", R"("2024-01-15T12:30:00Z")"},
};

std::string likeliest_guess(std::string_view name) {
  const std::vector<std::string> words = mutate::words_of_name(name);
  const std::string& last = words.back();
  for (const NameHint& hint : name_hints) {
    if (among(last, hint.words) || among(words.front(), hint.words)) return std::string(hint.value);
  }
  if (last.ends_with('s') && !last.ends_with("ss") && !last.ends_with("us")) return "[]";
  const Type* type = type_named(last);
  return (type != nullptr ? *type : known_types[0]).samples()[0];
}

}  // namespace

std::vector<std::string> Type::samples() const { return split(values, " "); }

const Type* type_named(std::string_view name) {
  name = name.substr(0, name.find_first_of("<["));
  // In capitals it may be a token's name, such as BEGIN_ARRAY.
  const std::string word = lower_case(name.substr(name.find_last_of(name == upper_case(name) ? "._" : ".") + 1));
  const std::string_view singular = std::string_view(word).substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  const auto type = std::ranges::find_if(known_types, [&](const Type& row) { return among(singular, row.names); });
  return type == known_types.end() ? nullptr : &*type;
}

std::vector<std::string> guesses_for(std::string_view name) {
  std::vector<std::string> guesses{likeliest_guess(name)};
  for (const std::string_view value : {"1", R"("example")", "{}", "[]", "true"}) add_once(guesses, value);
  return guesses;
}

}  // namespace jostle::learn::refusals

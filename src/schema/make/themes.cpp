#include "schema/make/themes.hpp"

#include <algorithm>
#include <array>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "mutate/formats/roles.hpp"
#include "mutate/formats/scan.hpp"

namespace jostle::schema::make {
namespace {

// clang-format off
/// Of those with the name's role, the first that has its ending or has none.
constexpr auto themes = std::to_array<Theme>({
  {.endings = "hosts ", .outline = "%w.example.com", .role = "host", .is_table = true},
  {"url urls uri uris endpoint endpoints webhook proxy ", "https://example.com/%w/%w", "host"},
  {"mailaddress mail_address ", "%g.%f@example.com", "host"},
  {"ip ips ipaddress ip_address addr bind ", "192.0.2.%b", "host"},
  {"", "%w.example.com", "host"},
  {"", "0", "port"},
  {.endings = "paths ", .outline = "jostle-absent/%w", .role = "path", .is_table = true},
  {"file files filename file_name ", "jostle-absent/%w.txt", "path"},
  {"", "jostle-absent/%w", "path"},
  {.endings = "scripts commands ", .outline = "jostle-absent-%w", .role = "command", .is_table = true},
  {"", "jostle-absent-%w", "command"},
  {"email emails ", "%g.%f@example.com"},
  {"homepage website link links href $schema ", "https://example.com/%w/%w"},
  {"firstname first_name givenname given_name ", "%G"},
  {"lastname last_name surname familyname family_name ", "%F"},
  {"author authors owner customer fullname full_name contact ", "%G %F"},
  {"user username user_name login ", "%g%9%9"},
  {"description summary comment comments message note notes text ", "%W %w and %w %w for the %w %w."},
  {"title label displayname display_name ", "%W %w"},
  {"version versions ", "%9.%9.%9", "", 1, 9},
  {"timestamp datetime _at createdat updatedat ", "202%9-%M-%DT%H:%S:%SZ", "", 1'600'000'000, 1'800'000'000},
  {"date ", "202%9-%M-%D"},
  {"year ", "202%9", "", 1990, 2030},
  {"color colour ", "#%x%x%x"},
  {"phone ", "+1-202-555-01%9%9"},
  {"uuid guid ", "%x%x%x%x-%x%x-4%9%x-8%9%x-%x%x%x%x%x%x"},
  {"id ids ", "%w-%1%9%9%9", "", 1, 9999},
  {"", "%w-%w"},
});

/// None is a common program or folder.
constexpr auto plain_words = std::to_array<std::string_view>({
  "garden", "harbor", "meadow", "orchard", "lantern", "pebble", "willow", "canyon", "saffron", "timber", "velvet",
  "walnut", "glacier", "compass", "thistle", "marble", "autumn", "breeze", "cinnamon", "dolphin", "feather", "granite",
  "horizon", "island", "juniper", "kettle", "lagoon", "mountain", "nutmeg", "prairie", "ribbon", "valley",
});
constexpr auto given_names = std::to_array<std::string_view>({
  "ada", "bruno", "chen", "dalia", "emil", "farah", "goran", "hana", "ines", "jonas", "kofi", "lena", "mateo", "nora",
  "omar", "priya",
});
constexpr auto family_names = std::to_array<std::string_view>({
  "almeida", "berg", "costa", "dubois", "eriksen", "fischer", "garcia", "haddad", "ito", "jansen", "kowalski", "larsen",
  "mensah", "novak", "okafor", "patel",
});

/// In the order of Role.
constexpr auto role_names = std::to_array<std::string_view>({"", "host", "port", "path", "command"});
// clang-format on

bool has_ending(std::string_view name, std::string_view endings) {
  for (; !endings.empty(); endings.remove_prefix(1)) {
    if (name.ends_with(mutate::formats::take(endings, endings.find(' ')))) return true;
  }
  return false;
}

void append_two_digits(std::uint64_t number, std::string& out) {
  out += static_cast<char>('0' + number / 10);
  out += static_cast<char>('0' + number % 10);
}

void expand_letter(char letter, std::uint64_t drawn, std::string& out) {
  constexpr std::string_view hex = "0123456789abcdef";
  const std::size_t start = out.size();
  switch (letter) {
    case '9': out += hex[drawn % 10]; return;
    case '1': out += hex[1 + drawn % 9]; return;
    case 'b': out += std::to_string(1 + drawn % 254); return;
    case 'x': out.append({hex[drawn % 16], hex[drawn / 16 % 16]}); return;
    case 'M': return append_two_digits(1 + drawn % 12, out);
    case 'D': return append_two_digits(1 + drawn % 28, out);
    case 'H': return append_two_digits(drawn % 24, out);
    case 'S': return append_two_digits(drawn % 60, out);
    case 'g':
    case 'G': out += given_names[drawn % given_names.size()]; break;
    case 'f':
    case 'F': out += family_names[drawn % family_names.size()]; break;
    default: out += plain_words[drawn % plain_words.size()];
  }
  if (is_upper(letter)) out[start] = static_cast<char>(out[start] - 'a' + 'A');
}

}  // namespace

const Theme& theme_of(std::string_view name) {
  const std::string_view role = role_names[static_cast<std::size_t>(mutate::formats::role_of(name))];
  const std::string lower = lower_case(name);
  return *std::ranges::find_if(themes, [&](const Theme& theme) {
    return theme.role == role && (theme.endings.empty() || has_ending(lower, theme.endings));
  });
}

void expand_outline(std::string_view outline, Random& random, std::string& out) {
  for (std::size_t at = 0; at < outline.size(); ++at) {
    if (outline[at] == '%') {
      expand_letter(outline[++at], random.next(), out);
    } else {
      out += outline[at];
    }
  }
}

void append_words(std::uint64_t length, Random& random, std::string& out) {
  const std::size_t end = out.size() + length;
  while (out.size() < end) expand_outline("%w ", random, out);
  out.resize(end);
  if (length > 0 && out.back() == ' ') out.back() = 's';
}

}  // namespace jostle::schema::make

#include "base/quantity.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <locale>
#include <sstream>

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle {
namespace {

struct Unit {
  std::string_view name;
  std::uint64_t bytes;
};
constexpr auto units = std::to_array<Unit>({{"TiB", 1ULL << 40},
                                            {"GiB", 1U << 30},
                                            {"MiB", 1U << 20},
                                            {"KiB", 1U << 10},
                                            {"TB", 1'000'000'000'000},
                                            {"GB", 1'000'000'000},
                                            {"MB", 1'000'000},
                                            {"KB", 1000},
                                            {"kB", 1000},
                                            {"B", 1},
                                            {"", 1}});

}  // namespace

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const char* const first = std::to_address(text.begin());
  const auto [end, error] = std::from_chars(first, first + text.size(), number);
  return error == std::errc() && end == first + text.size() ? std::optional(number) : std::nullopt;
}

// libc++ has no std::from_chars for double, and strtod() goes by the locale.
std::optional<double> real_number(std::string_view text) {
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  double number = 0;
  return in >> std::noskipws >> number && in.eof() ? std::optional(number) : std::nullopt;
}

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> count = whole_number(text);
  if (!count || *count < least || *count > most) {
    fail("expected a whole number from {} to {}, not '{}'", least, most, visible(text));
  }
  return *count;
}

std::uint64_t parse_size(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto* const unit = std::ranges::find(units, text.substr(digits), &Unit::name);
  const std::optional<std::uint64_t> count = whole_number(text.substr(0, digits));
  if (unit == units.end() || !count) {
    fail("expected a size such as 4096, 64KiB or 1GB, not '{}'", visible(text));
  }
  if (*count > most / unit->bytes) fail("expected at most {}, not '{}'", size_text(most), text);
  if (*count * unit->bytes < least) fail("expected at least {}, not '{}'", size_text(least), text);
  return *count * unit->bytes;
}

Seconds parse_seconds(std::string_view text) {
  constexpr double year = 365.0 * 24 * 3600;
  const double seconds = real_number(text).value_or(0);
  const bool valid = seconds > 0 && seconds <= year;
  if (!valid) fail("expected seconds, above 0 and at most {}, not '{}'", year, visible(text));
  return Seconds(seconds);
}

std::string size_text(std::uint64_t bytes) {
  for (const Unit& unit : units) {
    if (unit.name.ends_with("iB") && bytes > 0 && bytes % unit.bytes == 0) {
      return formatted("{} {}", bytes / unit.bytes, unit.name);
    }
  }
  return counted(bytes, "byte");
}

}  // namespace jostle

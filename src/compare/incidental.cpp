#include "compare/incidental.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/letters.hpp"
#include "base/words.hpp"

namespace jostle::compare {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// In seconds. Two readings of a clock during one run are nearer, and a time zone is further off.
constexpr std::uint64_t most_clock_advance = 1700;

/// The digits that the text starts with, or 0.
std::uint64_t leading_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// A size of 0 is that of something that was lost.
bool are_sizes(std::string_view before, std::string_view after) {
  return consists_of(before, decimal_digits) && consists_of(after, decimal_digits) && before != "0" && after != "0";
}

bool are_digests(std::string_view before, std::string_view after) {
  const auto is_digest = [](std::string_view text) {
    constexpr std::size_t shortest = 7;  // As Git abbreviates one.
    return text.size() >= shortest && text.find(' ') == std::string_view::npos;
  };
  return is_digest(before) && is_digest(after);
}

/// Of MD5, SHA-1 or SHA-256.
bool are_hex_digests(std::string_view before, std::string_view after) {
  const auto is_hex = [](std::string_view text) {
    return consists_of(lower_case(text), "0123456789abcdef") && !consists_of(text, decimal_digits);
  };
  const std::size_t size = before.size();
  return (size == 32 || size == 40 || size == 64) && after.size() == size && is_hex(before) && is_hex(after);
}

/// A number, which may have a unit: `0.25`, `12ms`, `1.5 s`.
bool are_durations(std::string_view before, std::string_view after) {
  const auto is_duration = [](std::string_view text) {
    return text.find_first_of(decimal_digits) == 0 && consists_of(text, "0123456789.eE- nmus\u00b5");
  };
  return is_duration(before) && is_duration(after);
}

/// Seconds since 1970, or thousandths, millionths or billionths of them.
bool are_epoch_times(std::string_view before, std::string_view after) {
  constexpr std::size_t digits_of_seconds = 10;
  const std::size_t digits = before.substr(0, before.find('.')).size();
  if (digits < digits_of_seconds || digits % 3 != 1 || after.substr(0, after.find('.')).size() != digits) return false;
  if (!consists_of(before, "0123456789.") || !consists_of(after, "0123456789.")) return false;
  const std::uint64_t earlier = leading_number(before.substr(0, digits_of_seconds));
  return before < after && leading_number(after.substr(0, digits_of_seconds)) - earlier <= most_clock_advance;
}

/// A text around its first `hh:mm:ss`, without the fraction of that.
struct TimeOfDay {
  std::string_view front;
  std::uint64_t seconds;
  std::string_view back;
};

std::optional<TimeOfDay> time_of_day_in(std::string_view text) {
  constexpr std::string_view form = "00:00:00";
  const auto fits = [](char byte, char wanted) { return wanted == ':' ? byte == ':' : is_digit(byte); };
  const auto found = std::ranges::search(text, form, fits);
  if (found.empty()) return std::nullopt;
  const auto at = static_cast<std::size_t>(found.begin() - text.begin());
  const auto field = [&](std::size_t offset) { return leading_number(text.substr(at + offset, 2)); };
  std::string_view back = text.substr(at + form.size());
  if (back.starts_with('.')) back.remove_prefix(std::min(back.find_first_not_of(decimal_digits, 1), back.size()));
  return TimeOfDay{text.substr(0, at), (field(0) * 3600) + (field(3) * 60) + field(6), back};
}

/// The same text with a later time in it, as in ISO 8601 or HTTP. A date that was misread is further off.
bool are_clock_readings(std::string_view before, std::string_view after) {
  constexpr std::uint64_t day = 86400;
  const std::optional<TimeOfDay> earlier = time_of_day_in(before);
  const std::optional<TimeOfDay> later = time_of_day_in(after);
  if (!earlier || !later || earlier->back != later->back) return false;
  if (earlier->front == later->front) return before < after && later->seconds - earlier->seconds <= most_clock_advance;
  return later->seconds < earlier->seconds && later->seconds + day - earlier->seconds <= most_clock_advance;
}

struct IncidentalKind {
  std::string_view nouns;       ///< The name must have one of these words, unless there are none.
  std::string_view qualifiers;  ///< If there are any, its other words must be among them: a font's size is a result.
  bool (*have_the_form)(std::string_view before, std::string_view after);
  bool needs_a_qualifier = false;
};

constexpr std::string_view words_beside_a_duration =
    "build cpu exec execution in micros millis milliseconds ms nanos ns parse processing query request response run s "
    "sec seconds secs taken total us wall";

constexpr auto incidental_kinds = std::to_array<IncidentalKind>({
    {"size bytes filesize",
     "archive body bundle byte compressed content document download encoded file gzip gzipped in input json message "
     "original package packed payload raw read received request source total uncompressed unpacked",
     are_sizes},
    {"length len", "body byte content input payload raw request", are_sizes, true},
    {"hash hashes checksum crc digest etag fingerprint integrity md sha shasum", "", are_digests},
    {"", "", are_hex_digests},
    {"", "", are_clock_readings},
    {"time timestamp ts date epoch now at mtime created updated modified generated expires", "", are_epoch_times},
    {"elapsed took latency uptime", "", are_durations},
    {"duration runtime", words_beside_a_duration, are_durations},
    {"time", words_beside_a_duration, are_durations, true},
});

/// `unpackedSize`, `unpacked_size` and `Unpacked-Size` have the same words. Digits are left out.
std::vector<std::string> words_in_name(std::string_view name) {
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_lower(name[i - 1]) && is_upper(name[i])) spaced += ' ';
    spaced += is_letter(name[i]) ? name[i] : ' ';
  }
  std::vector<std::string> words = split(lower_case(spaced), " ");
  std::erase(words, "");
  return words;
}

bool is_named(const IncidentalKind& kind, const std::vector<std::string>& words) {
  const auto is_noun = [&](const std::string& word) { return among(word, kind.nouns); };
  const auto is_allowed = [&](const std::string& word) { return is_noun(word) || among(word, kind.qualifiers); };
  if (kind.nouns.empty()) return true;
  if (kind.needs_a_qualifier && std::ranges::all_of(words, is_noun)) return false;
  return std::ranges::any_of(words, is_noun) && (kind.qualifiers.empty() || std::ranges::all_of(words, is_allowed));
}

}  // namespace

bool is_incidental(std::string_view name, std::string_view before, std::string_view after) {
  const std::vector<std::string> words = words_in_name(name);
  return std::ranges::any_of(incidental_kinds, [&](const IncidentalKind& kind) {
    return kind.have_the_form(before, after) && is_named(kind, words);
  });
}

}  // namespace jostle::compare

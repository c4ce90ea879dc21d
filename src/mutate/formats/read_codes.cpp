// Numbers, and codes of a fixed alphabet.
#include "mutate/formats/readers.hpp"
#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

std::string negated(std::string_view number) {
  return number.starts_with('-') ? std::string(number.substr(1)) : '-' + std::string(number);
}

}  // namespace

std::optional<Parts> read_uuid(std::string_view text) {
  if (!has_shape(text, "ffffffff-ffff-ffff-ffff-ffffffffffff")) return std::nullopt;
  constexpr std::size_t version = 14;
  return Parts{{"head", std::string(text.substr(0, version))},
               {"tail", std::string(text.substr(version + 1))},
               {"digits", replaced(std::string(text), "-", "")}};
}

std::optional<Parts> read_version(std::string_view text) {
  std::string_view rest = text;
  const std::string_view prefix = take_while(rest, [](char byte) { return has("v^~>=", byte); });
  const std::string_view bare = rest;
  const std::string_view major = take_while(rest, is_digit);
  if (major.empty() || take_shape(rest, ".").empty()) return std::nullopt;
  const std::string_view minor = take_while(rest, is_digit);
  if (minor.empty() || take_shape(rest, ".").empty() || take_while(rest, is_digit).empty()) return std::nullopt;
  if (!rest.empty() && !(has("-+", rest.front()) && consists_of(rest, is_alphanumeric, "-+."))) return std::nullopt;
  return Parts{{"v", std::string(prefix)},
               {"major", std::string(major)},
               {"minor", std::string(minor)},
               {"core", std::string(text.substr(0, text.size() - rest.size()))},
               {"other_v", std::string(prefix.empty() ? "v" : "").append(bare)}};
}

std::optional<Parts> read_integer(std::string_view text) {
  std::string_view digits = text;
  const std::string_view sign = take_shape(digits, "-");
  if (!consists_of(digits, is_digit)) return std::nullopt;
  return Parts{{"sign", std::string(sign)}, {"digits", std::string(digits)}, {"negated", negated(text)}};
}

std::optional<Parts> read_decimal(std::string_view text) {
  std::string_view fraction = text;
  take_shape(fraction, "-");
  if (take_while(fraction, is_digit).empty() || take_shape(fraction, ".").empty() || !consists_of(fraction, is_digit))
    return std::nullopt;
  return Parts{{"whole", std::string(before_first(text, "."))},
               {"fraction", std::string(fraction)},
               {"zeros", std::string(fraction.size(), '0')},
               {"least", std::string(fraction.size() - 1, '0') + '1'},
               {"negated", negated(text)}};
}

std::optional<Parts> read_hex(std::string_view text) {
  const std::string_view prefix = take_shape(text, "0x");
  const std::size_t size = text.size();
  if (size < 2 || !consists_of(text, is_hex)) return std::nullopt;
  // Without the prefix, a short one or one without a digit is as likely a word.
  if (prefix.empty() && (size < 7 || !has_any(text, is_digit))) return std::nullopt;
  return Parts{{"prefix", std::string(prefix)},
               {"other_prefix", std::string(prefix.empty() ? "0x" : "").append(text)},
               {"recased_digits", in_other_case(text)},
               {"zeros", std::string(size, '0')},
               {"ones", std::string(size, has_any(text, is_upper) ? 'F' : 'f')},
               {"tail", std::string(text.substr(2))},
               {"like_number", std::string(size, '1').replace(size / 2, 1, 1, has_any(text, is_upper) ? 'E' : 'e')}};
}

std::optional<Parts> read_colour(std::string_view text) {
  if (take_shape(text, "#").empty() || !consists_of(text, is_hex)) return std::nullopt;
  const bool is_short = text.size() == 3 || text.size() == 4;
  if (!is_short && text.size() != 6 && text.size() != 8) return std::nullopt;
  std::string short_form = "#";
  std::string long_form = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const std::string_view digits = is_short ? text.substr(channel, 1) : text.substr(2 * channel, 2);
    short_form += digits.front();
    long_form += {digits.front(), digits.back()};
  }
  return Parts{{"digits", std::string(text)},
               {"short", short_form},
               {"long", long_form},
               {"other_length", is_short ? long_form : short_form}};
}

std::optional<Parts> read_base64(std::string_view text) {
  if (text.size() % 4 != 0) return std::nullopt;
  const std::string_view digits = text.substr(0, text.find_last_not_of('=') + 1);
  const std::size_t padding = text.size() - digits.size();
  if (padding > 2 || !consists_of(digits, is_alphanumeric, "+/")) return std::nullopt;
  // Without padding, only many capitals tell it from a name or a path.
  const auto capitals = static_cast<std::size_t>(std::ranges::count_if(text, is_upper));
  const bool looks_random = text.size() >= 16 && capitals * 3 >= text.size() && has_any(text, is_lower);
  if (padding == 0 && !looks_random) return std::nullopt;
  return Parts{{"unpadded", std::string(digits)},
               {"shorter", std::string(text.substr(0, text.size() / 8 * 4))},
               {"wrapped", std::string(text).insert(4, "\n")}};
}

std::optional<Parts> read_language(std::string_view text) {
  const std::string_view language = take_while(text, is_lower);
  if (language.size() != 2) return std::nullopt;
  const std::string_view dash = take(text, 1);
  const std::string_view second = before_first(text, "-_");
  const bool is_region = (second.size() == 2 && consists_of(second, is_upper)) || has_shape(second, "999");
  const bool is_script = second.size() == 4 && is_upper(second.front()) && consists_of(second.substr(1), is_lower);
  const bool has_subtag = has("-_", dash) && (is_region || is_script) && consists_of(text, is_alphanumeric, dash);
  // Two letters alone count only if they are a common language and no English word.
  const bool is_common = is_listed(language, "ar cs da de en es fi fr ja ko nl pl pt ru sv tr zh");
  if (!(has_subtag && (is_common || is_letter(second.front()))) && !(dash.empty() && is_common)) return std::nullopt;
  return Parts{
      {"language", std::string(language)}, {"dash", dash == "_" ? "_" : "-"}, {"other_dash", dash == "_" ? "-" : "_"}};
}

}  // namespace jostle::mutate::formats

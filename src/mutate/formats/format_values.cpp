// Mutagens that take their values from the table of formats.
#include "mutate/formats/format.hpp"
#include "mutate/formats/string_site.hpp"
#include "mutate/makers.hpp"

namespace jostle::mutate::make {
namespace {

using Patterns = std::vector<std::string_view> formats::Format::*;

std::optional<std::string> value_from(const formats::Reading& reading, Patterns column, const Site& site) {
  const std::vector<std::string_view>& patterns = reading.format->*column;
  const std::size_t variant = site.choice_as_number();
  return variant < patterns.size() ? reading.fill(patterns[variant]) : std::nullopt;
}

bool string_from(Patterns column, const Site& site, Mutation& out) {
  const std::optional<std::string> text = formats::string_at(site);
  if (!text) return false;
  const std::optional<formats::Reading> reading = formats::recognise(*text);
  if (!reading) return false;
  const std::optional<std::string> value = value_from(*reading, column, site);
  return value && formats::offer_string(site, *text, *value, out);
}

}  // namespace

std::vector<std::string_view> numbered_variants(std::size_t count) {
  static const std::vector<std::string> numbers = [] {
    std::vector<std::string> all(inner_json_variants);
    for (std::size_t number = 0; number < all.size(); ++number) all[number] = std::to_string(number);
    return all;
  }();
  return {numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(std::min(count, numbers.size()))};
}

bool valid_format(const Site& site, Mutation& out) { return string_from(&formats::Format::valid, site, out); }

bool near_format(const Site& site, Mutation& out) { return string_from(&formats::Format::nearly_valid, site, out); }

bool unix_time(const Site& site, Mutation& out) {
  static const formats::Format* const format = formats::find_format("unix-time");
  std::optional<formats::Parts> parts = format->read(site.text());
  if (!parts) return false;
  out.text = value_from({format, site.text(), std::move(*parts)}, &formats::Format::valid, site).value_or("");
  return !out.text.empty();
}

}  // namespace jostle::mutate::make

// Dates, times and durations.
#include <chrono>

#include "base/format.hpp"
#include "mutate/formats/readers.hpp"
#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

using Date = std::chrono::year_month_day;
using std::chrono::years;

constexpr std::string_view date_shape = "9999-99-99";

unsigned field(std::string_view text, std::size_t at, std::size_t size = 2) {
  return static_cast<unsigned>(number_in(text.substr(at, size)).value_or(0));
}

/// The nearest 29 February in the direction of the step, other than the date itself.
Date leap_day_from(Date date, years step) {
  Date day = date.year() / std::chrono::February / 29;
  while (!day.ok() || (step > years(0) ? day <= date : day >= date)) day += step;
  return day;
}

void add_date(Parts& parts, std::string_view name, Date date) {
  const int year = static_cast<int>(date.year());
  if (year < 1 || year > 9999) return;
  parts.push_back({name, formatted("{:04}-{:02}-{:02}", year, static_cast<unsigned>(date.month()),
                                   static_cast<unsigned>(date.day()))});
}

std::string_view take_fraction(std::string_view& rest) {
  std::string_view digits = rest.substr(rest.starts_with('.') ? 1 : rest.size());
  const std::size_t size = take_while(digits, is_digit).size();
  return take(rest, size == 0 ? 0 : size + 1);
}

bool is_zone(std::string_view text) {
  if (text.empty() || text == "Z" || text == "z") return true;
  const std::string_view offset = text.substr(1);
  return has("+-", text.front()) &&
         (has_shape(offset, "99:99") || has_shape(offset, "9999") || has_shape(offset, "99"));
}

}  // namespace

std::optional<Parts> read_date(std::string_view text) {
  if (!has_shape(text, date_shape)) return std::nullopt;
  const Date date{std::chrono::year(static_cast<int>(field(text, 0, 4))), std::chrono::month(field(text, 5)),
                  std::chrono::day(field(text, 8))};
  if (!date.ok()) return std::nullopt;
  Parts parts = {{"date", std::string(text)}, {"year", std::string(text.substr(0, 4))}};
  add_date(parts, "leap_before", leap_day_from(date, years(-1)));
  add_date(parts, "leap_after", leap_day_from(date, years(1)));
  add_date(parts, "month_end", date.year() / date.month() / std::chrono::last);
  return parts;
}

std::optional<Parts> read_time(std::string_view text) {
  std::string_view zone = text;
  const std::string minutes(take_shape(zone, "99:99"));
  if (minutes.empty() || field(text, 0) > 23 || field(text, 3) > 59) return std::nullopt;
  const std::string seconds(take_shape(zone, ":99"));
  const std::string fraction(seconds.empty() ? "" : take_fraction(zone));
  if (!is_zone(zone)) return std::nullopt;
  // The values keep the text's precision, which is all that its reader is known to take.
  const std::string zero = seconds.empty() ? "" : ":00";
  const std::string no_fraction = fraction.empty() ? "" : '.' + std::string(fraction.size() - 1, '0');
  Parts parts = {{"time", std::string(text)},
                 {"clock", minutes + seconds},
                 {"other_clock", seconds.empty() ? minutes + ":30" : minutes},
                 {"after_hour", std::string(text.substr(2))},
                 {"fraction", fraction},
                 {"zone", std::string(zone)},
                 {"other_zone", zone == "Z" ? "+05:30" : "Z"},
                 {"midnight", "00:00" + zero + no_fraction},
                 {"noon", "12:00" + zero},
                 {"last", seconds.empty() ? "23:59" : "23:59:59"}};
  if (!seconds.empty()) {
    parts.push_back({"other_fraction", fraction.empty() ? ".250" : ""});
    parts.push_back({"nanoseconds", ".999999999"});
  }
  return parts;
}

std::optional<Parts> read_date_time(std::string_view text) {
  const std::string_view date = take_shape(text, date_shape);
  const std::string_view separator = take(text, 1);
  if (date.empty() || separator.empty() || !has("Tt ", separator)) return std::nullopt;
  std::optional<Parts> parts = read_date(date);
  const std::optional<Parts> time = read_time(text);
  if (!parts || !time) return std::nullopt;
  parts->insert(parts->end(), time->begin(), time->end());
  parts->push_back({"t", std::string(separator)});
  parts->push_back({"other_t", separator == " " ? "T" : " "});
  return parts;
}

std::optional<Parts> read_duration(std::string_view text) {
  if (take_shape(text, "P").empty()) return std::nullopt;
  do {
    take_shape(text, "T");
    if (take_while(text, is_digit).empty()) return std::nullopt;
    take_fraction(text);
    if (text.empty() || !has("YMWDHS", take(text, 1))) return std::nullopt;
  } while (!text.empty());
  return Parts();
}

std::optional<Parts> read_unit_duration(std::string_view text) {
  std::string_view count;
  std::string_view unit;
  do {
    count = take_while(text, is_digit);
    take_fraction(text);
    unit = take_while(text, is_lower);
    if (count.empty() || !is_listed(unit, "ns us ms s m h")) return std::nullopt;
  } while (!text.empty());
  return Parts{{"count", std::string(count)}, {"unit", std::string(unit)}};
}

/// Seconds or milliseconds, from 2001 to 2033.
std::optional<Parts> read_unix_time(std::string_view text) {
  const bool in_seconds = has_shape(text, "1999999999");
  if (!in_seconds && !has_shape(text, "1999999999999")) return std::nullopt;
  const std::string seconds(text.substr(0, 10));
  const std::chrono::sys_seconds time{std::chrono::seconds(number_in(seconds).value_or(0))};
  const Date date = std::chrono::floor<std::chrono::days>(time);
  const auto at_hour = [](Date day, int hour) {
    const std::chrono::sys_seconds moment = std::chrono::sys_days(day) + std::chrono::hours(hour);
    return std::to_string(moment.time_since_epoch().count());
  };
  // Noon in UTC is the same day nearly everywhere.
  return Parts{{"leap_before", at_hour(leap_day_from(date, years(-1)), 12)},
               {"leap_after", at_hour(leap_day_from(date, years(1)), 12)},
               {"midnight", at_hour(date, 0)},
               {"scale", in_seconds ? "" : "000"},
               {"other_unit", in_seconds ? seconds + "000" : seconds}};
}

}  // namespace jostle::mutate::formats

#include "service/inputs/dates.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/format.hpp"
#include "base/quantity.hpp"
#include "json/edit.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

using std::chrono::sys_days;

constexpr json::Offset date_size = 10;

struct DateAt {
  json::Offset offset;
  sys_days day;
};

std::optional<sys_days> date_at_start(std::string_view text) {
  if (text.size() < date_size || text[4] != '-' || text[7] != '-') return std::nullopt;
  const auto part = [&](std::size_t at, std::size_t size) {
    return static_cast<unsigned>(whole_number(text.substr(at, size)).value_or(0));
  };
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(part(0, 4))),
                                         std::chrono::month(part(5, 2)), std::chrono::day(part(8, 2))};
  return date.ok() && part(0, 4) >= 1970 && part(0, 4) < 3000 ? std::optional(sys_days(date)) : std::nullopt;
}

std::vector<DateAt> dates_in(const json::Document& document) {
  std::vector<DateAt> dates;
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    if (document.kind(id) != json::Kind::string) continue;
    const std::optional<sys_days> day = date_at_start(document.content(id));
    const bool is_birth = document.is_member(id) && names_a_birth(document.content(id - 1));
    if (day && !is_birth) dates.push_back({document[id].begin + 1, *day});
  }
  return dates;
}

std::string with_dates_moved(const json::Document& document, const std::vector<DateAt>& dates, std::chrono::days by) {
  json::Edits edits;
  for (const DateAt& date : dates) {
    const std::chrono::year_month_day moved(date.day + by);
    edits.emplace_back(
        json::Splice{{date.offset, date.offset + date_size},
                     formatted("{:04}-{:02}-{:02}", static_cast<int>(moved.year()),
                               static_cast<unsigned>(moved.month()), static_cast<unsigned>(moved.day()))});
  }
  return json::render(document, edits).bytes;
}

}  // namespace

std::vector<std::string> with_other_dates(const json::Document& document, sys_days today) {
  using std::chrono::weeks;
  const std::vector<DateAt> dates = dates_in(document);
  if (dates.empty()) return {};
  const auto [first, last] = std::ranges::minmax(dates, {}, &DateAt::day);
  const sys_days far_ahead = std::chrono::year(2041) / 3 / 12;
  // By whole weeks, since a service may be closed on some days.
  return {with_dates_moved(document, dates, std::chrono::floor<weeks>(far_ahead - first.day)),
          with_dates_moved(document, dates, std::chrono::ceil<weeks>(today - first.day) + weeks(1)),
          with_dates_moved(document, dates, std::chrono::floor<weeks>(today - last.day) - weeks(1))};
}

}  // namespace jostle::service

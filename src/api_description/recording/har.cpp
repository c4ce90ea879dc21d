#include "api_description/recording/har.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <utility>

#include "api_description/http_text.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "json/string.hpp"

namespace jostle::api_description {
namespace {

/// 0 unless the text starts with one.
int leading_integer(std::string_view text) {
  int value = 0;
  if (!text.empty()) std::from_chars(&text.front(), &text.back() + 1, value);
  return value;
}

/// Since 1970, from `2009-07-24T19:20:30.45+01:00`.
std::optional<std::int64_t> microseconds_at(std::string_view time) {
  namespace chrono = std::chrono;
  if (time.size() < 19) return std::nullopt;
  const auto number = [&](std::size_t at, std::size_t size) {
    return leading_integer(time.substr(std::min(at, time.size()), size));
  };
  const chrono::year_month_day day = chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
  if (!day.ok()) return std::nullopt;
  const std::size_t zone = std::min(time.find_first_of("Z+-", 19), time.size());
  std::string fraction(time.substr(19, zone - 19));
  fraction.resize(7, '0');
  const int ahead = (number(zone + 1, 2) * 60 + number(zone + 4, 2)) * (time.substr(zone).starts_with('-') ? -1 : 1);
  const auto seconds = chrono::sys_days(day).time_since_epoch() +
                       chrono::minutes(number(11, 2) * 60 + number(14, 2) - ahead) + chrono::seconds(number(17, 2));
  return (seconds + chrono::microseconds(leading_integer(fraction.substr(1)))).count();
}

std::string base64_decoded(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char digit : text) {
    const std::size_t value = digits.find(digit);
    if (value == std::string_view::npos) continue;
    bits = (bits << 6 & 0xFFFF) | static_cast<std::uint32_t>(value);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

/// Tools leave out members that the format requires, or write null for them, so nearly all are optional here.
class HarReader {
 public:
  explicit HarReader(const schema::File& file) : file_(file), document_(file.document) {}

  Recording read() const {
    const Member log = member(json::root, "log");
    const Member entries = member(log, "entries");
    if (!is(entries, json::Kind::array))
      refuse(entries.value_or(log.value_or(json::root)), "a HAR has an array at /log/entries");
    std::vector<std::pair<std::int64_t, json::TokenId>> ordered;
    for (const json::TokenId entry : document_.children(*entries)) {
      const std::int64_t before = ordered.empty() ? 0 : ordered.back().first;
      ordered.emplace_back(microseconds_at(text(entry, "startedDateTime")).value_or(before), entry);
    }
    std::ranges::sort(ordered);
    Recording recording{Format::har};
    for (const auto& [time, entry] : ordered) recording.requests.push_back(read_entry(entry));
    return recording;
  }

 private:
  using Member = std::optional<json::TokenId>;

  [[noreturn]] void refuse(json::TokenId where, std::string_view cause) const {
    fail("{}: {}", place_in(file_, where).describe(), cause);
  }

  bool is(Member value, json::Kind kind) const { return value && document_.kind(*value) == kind; }

  Member member(Member object, std::string_view name) const {
    return is(object, json::Kind::object) ? document_.member(*object, name) : std::nullopt;
  }

  std::string text(Member object, std::string_view name) const {
    const Member value = member(object, name);
    if (is(value, json::Kind::number)) return std::string(document_.text(*value));
    return is(value, json::Kind::string) ? json::unescape(document_.content(*value)) : "";
  }

  std::string content(Member holder) const {
    return text(holder, "encoding") == "base64" ? base64_decoded(text(holder, "text")) : text(holder, "text");
  }

  std::vector<Field> headers(Member message, std::string_view cookie_header) const {
    std::vector<Field> fields;
    if (const Member list = member(message, "headers"); is(list, json::Kind::array)) {
      for (const json::TokenId each : document_.children(*list))
        fields.push_back(Field{text(each, "name"), text(each, "value")});
    }
    if (const Member list = member(message, "cookies"); is(list, json::Kind::array)) {
      for (const json::TokenId each : document_.children(*list))
        fields.push_back(
            Field{std::string(cookie_header), formatted("{}={}", text(each, "name"), text(each, "value"))});
    }
    return fields;
  }

  RecordedRequest read_entry(json::TokenId entry) const {
    const Member request = member(entry, "request");
    RecordedRequest recorded{.method = upper_case(text(request, "method")), .url = text(request, "url")};
    if (!is_http_token(recorded.method) || recorded.url.empty())
      refuse(request.value_or(entry), "an entry needs a request with a method and a URL");
    recorded.headers = headers(request, "Cookie");
    const Member posted = member(request, "postData");
    recorded.media_type = text(posted, "mimeType");
    const Member form = member(posted, "params");
    const bool has_form = is(form, json::Kind::array) && !document_.children(*form).empty();
    std::string body = content(posted);
    if (!body.empty() || has_form || leading_integer(text(request, "bodySize")) > 0) recorded.body = std::move(body);

    const Member response = member(entry, "response");
    recorded.status = std::clamp(leading_integer(text(response, "status")), 0, 999);
    recorded.reply_headers = headers(response, "Set-Cookie");
    recorded.reply_type = text(member(response, "content"), "mimeType");
    const std::string type = essence_of(recorded.reply_type);
    // Most of a browser's recording is scripts and images.
    if (is_json_type(type) || type == "text/plain" || type.empty())
      recorded.reply = content(member(response, "content"));
    return recorded;
  }

  const schema::File& file_;
  const json::Document& document_;
};

}  // namespace

Recording read_har(const schema::File& file) { return HarReader(file).read(); }

}  // namespace jostle::api_description

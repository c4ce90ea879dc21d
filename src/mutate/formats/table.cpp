#include "mutate/formats/format.hpp"
#include "mutate/formats/readers.hpp"

namespace jostle::mutate::formats {
namespace {

// Hosts are the text's own or reserved for documentation, as `spare` is, and new files are named `absent`.
std::vector<Format> format_rows() {
  // clang-format off
  return {
    // RFC 3339. A second numbered 60 is valid only where a leap second was inserted.
    {"date-time", "2025-06-15T09:30:00Z", read_date_time,
     {"{date}{t}{clock}{other_fraction}{zone}", "{date}{t}{clock}{fraction}{other_zone}", "{leap_before}{t}{time}",
      "{leap_after}{t}{time}", "{date}{t}{clock}{nanoseconds}{zone}", "{date}{t}{clock}{fraction}-08:00",
      "{year}-12-31{t}{last}{fraction}{zone}", "{date}{t}{midnight}{zone}", "9999-12-31{t}{last}{fraction}{zone}",
      "0001-01-01{t}{midnight}{zone}", "1969-12-31{t}{time}", "{date}{t}{clock}{fraction}+00:00"},
     {"{date}{t}{clock}{fraction}", "{date}", "{year}-02-30{t}{time}", "{date}{other_t}{time}",
      "{date}{t}23:59:60{fraction}{zone}"}},
    {"date", "2025-06-15", read_date,
     {"{leap_before}", "{leap_after}", "{month_end}", "{year}-12-31", "{year}-01-01", "9999-12-31", "0001-01-01",
      "1969-12-31", "2038-01-20"},
     {"{year}-02-30", "{text}T00:00:00Z", "0000-00-00", "{year}-13-01", "{year}-1-1"}},
    {"time", "09:30:00Z", read_time,
     {"{midnight}{zone}", "{last}{fraction}{zone}", "{clock}{other_fraction}{zone}", "{noon}{fraction}{zone}",
      "{clock}{fraction}{other_zone}", "{clock}{nanoseconds}{zone}"},
     {"{other_clock}{zone}", "24{after_hour}", "9{after_hour}", "12:60:00{zone}"}},
    // RFC 3339, appendix A, which has neither the fractions nor the signs of ISO 8601.
    {"duration", "PT15M", read_duration,
     {"PT0S", "P1D", "P1W", "P1M", "PT36H", "P1Y2M3DT4H5M6S", "PT90S", "P9999Y"},
     {"PT0.5S", "-{text}", "P", "P1DT", "P1H"}},
    // As Go reads them.
    {"unit-duration", "30s", read_unit_duration,
     {"0{unit}", "1.5{unit}", "1h30m", "500ms", "-{text}", "2562047h"},
     {"{count}", "{unit}", "{count} {unit}", "1d"}},
    // The last valid value and the first near one lie on either side of the start of the year 10000.
    {"unix-time", "1750000000", read_unix_time,
     {"{leap_before}{scale}", "{leap_after}{scale}", "{midnight}{scale}", "0", "-86400{scale}", "2147483648{scale}",
      "253402300799{scale}"},
     {"253402300800{scale}", "{other_unit}", "{text}.5"}},

    // RFC 9562: the other case, nil, max, versions 7 and 1, and one without a letter.
    {"uuid", "7c9e6679-7425-40de-944b-e07fc1f90ae7", read_uuid,
     {"{recased}", "00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff", "{head}7{tail}",
      "{head}1{tail}", "00000000-0000-4000-8000-000000000001"},
     {"{digits}", "{{text}}", "{cut}", "{cut}g", "urn:uuid:{text}"}},

    // RFC 3986.
    {"uri", "https://example.com/docs/page", read_uri,
     {"{origin}", "{origin}:{default_port}{rest}", "{origin}{path}?a=1&a=&b", "{origin}{other_path}",
      "{origin}{path}#top", "{origin}{stem}/a%20%C3%A9", "{scheme}://{spare}{other_port}{rest}",
      "{scheme}://user:word@{spare}{rest}", "{scheme}://[2001:db8::1]{rest}", "{origin}{path}",
      "{recased_scheme}://{authority}{rest}", "{scheme}://192.0.2.1{rest}"},
     {"{spare}{rest}", "{scheme}://", "{origin}{page} b%", "{scheme}://{spare}:99999{rest}",
      "{scheme}://[2001:db8::1{rest}"}},
    // RFC 5321.
    {"email", "ada@example.com", read_email,
     {"{local}+tag@{domain}", "{recased}", "first.m.last@{spare}", "o'neil-x@{spare}", "{local}@mail.eu.{spare}",
      "a@{spare}", R"("a@b c"@{spare})", "{longest}@{spare}", "{local}@[192.0.2.1]"},
     {"{local}", "{local}@", "Ada <{text}>", "é@{spare}", "{local}@@{spare}"}},
    // RFC 5737. Three numbers are not among them, since inet_aton() reads those as an address elsewhere.
    {"ipv4", "192.0.2.10", read_ipv4,
     {"192.0.2.0{prefix}", "192.0.2.255{prefix}", "198.51.100.100{prefix}", "203.0.113.9{prefix}", "192.0.2.1{single}",
      "192.0.2.0{pair}"},
     {"2001:db8::1", "192.0.2.256{prefix}", "192.0.2.1{other_prefix}", "192.0.2.1:80", "192.0.2.01{prefix}"}},
    // RFC 4291 and 3849.
    {"ipv6", "2001:db8::10", read_ipv6,
     {"2001:db8::{prefix}", "2001:0db8:0000:0000:0000:0000:0000:0001{prefix}", "2001:DB8::A{prefix}",
      "::ffff:192.0.2.1{prefix}", "2001:db8::192.0.2.1{prefix}", "2001:db8:ffff:ffff:ffff:ffff:ffff:ffff{prefix}"},
     {"192.0.2.1", "[2001:db8::1]", "2001:db8::1%1", "2001:db8::1::2", "2001:db8::12345"}},
    // RFC 1123 and 2606.
    {"hostname", "www.example.com", read_hostname,
     {"{recased}", "a.b.c.{spare}", "invalid", "xn--bcher-kva.example", "1-1.example", "{longest}.example"},
     {"{text}.", "{spare}:8443", "a..example", "bücher.example", "a{longest}.example"}},

    // Semantic Versioning 2.0.0. Four numbers are not among them, since those are an IP address too.
    {"version", "1.4.2", read_version,
     {"{core}-rc.1", "{core}+build.5", "{core}", "{v}{major}.10.0", "{v}0.0.0", "{v}10.0.0", "{core}-0.a-b+001",
      "{v}{major}.{minor}.20250615093000"},
     {"{v}{major}.{minor}", "{other_v}", "{v}{major}", "{v}{major}.{minor}.x", "{core}-"}},
    {"int64", "42", read_integer,
     {"0", "{negated}", "{sign}0{digits}", "2147483648", "9007199254740993", "9223372036854775807"},
     {"{text}.5", "1e3", "9223372036854775808", "1,000", "²"}},
    {"decimal", "12.50", read_decimal,
     {"{whole}", "0.{zeros}", "{negated}", "{whole}.5", "{text}5", "0.{least}", "9007199254740993.{zeros}"},
     {"{whole},{fraction}", "1e3", "NaN", ".{fraction}", "{whole}."}},
    // CSS Color 4.
    {"color", "#1a73e8", read_colour,
     {"{other_length}", "{recased}", "#000000", "#ffffff", "{long}80", "#808080", "{short}8"},
     {"{digits}", "red", "#12345", "{cut}g", "rgb(0, 0, 0)"}},
    {"hex", "9f86d081884c7d65", read_hex,
     {"{prefix}{recased_digits}", "{prefix}{zeros}", "{prefix}{ones}", "{prefix}00{tail}", "{prefix}{like_number}",
      "{prefix}00"},
     {"{cut}", "{other_prefix}", "{cut}g", "0x"}},
    // RFC 5646.
    {"language", "en-US", read_language,
     {"{language}", "pt{dash}BR", "zh{dash}Hant{dash}TW", "es{dash}419", "fil", "{recased}", "und",
      "{language}{dash}u{dash}nu{dash}arab"},
     {"{language}{other_dash}US", "{language}{dash}", "{text},de;q=0.5", "xx{dash}YY"}},
    // RFC 4648: each length of padding, bytes that are not UTF-8, and the last two digits.
    {"byte", "aGVsbG8gd29ybGQ=", read_base64,
     {"{shorter}", "AA==", "gIA=", "YWJj", "w6k=", "a+/+"},
     {"{unpadded}", "a-_-", "A", "{text}=", "{wrapped}"}},

    {"path", "data/report.txt", read_path,
     {"{folder}{absent}{extension}", "{folder}{absent}", "{here}{text}", "{folder}{absent} é{extension}",
      "{folder}{absent}.v1.2{extension}", "{folder}.{absent}", "{folder}{absent}{slash}{name}",
      "{folder}{slash}{name}", "{folder}{absent}{recased_extension}"},
     {"{text}{slash}", "{other_slashes}", "{text}{slash}{absent}", "{folder}{too_long}{extension}"}},
  };
  // clang-format on
}

}  // namespace

std::span<const Format> table() {
  static const std::vector<Format> rows = format_rows();
  return rows;
}

}  // namespace jostle::mutate::formats

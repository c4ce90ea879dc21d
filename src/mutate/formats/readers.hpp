#pragma once

#include "mutate/formats/format.hpp"

// The functions behind the table's rows. Each gives the parts that its row's patterns name, and takes no memory for a
// text that is plainly of another format.
namespace jostle::mutate::formats {

// read_times.cpp
std::optional<Parts> read_date_time(std::string_view text);
std::optional<Parts> read_date(std::string_view text);
std::optional<Parts> read_time(std::string_view text);
std::optional<Parts> read_duration(std::string_view text);
std::optional<Parts> read_unit_duration(std::string_view text);
std::optional<Parts> read_unix_time(std::string_view text);

// read_addresses.cpp
std::optional<Parts> read_uri(std::string_view text);
std::optional<Parts> read_email(std::string_view text);
std::optional<Parts> read_ipv4(std::string_view text);
std::optional<Parts> read_ipv6(std::string_view text);
std::optional<Parts> read_hostname(std::string_view text);
std::optional<Parts> read_path(std::string_view text);

// read_codes.cpp
std::optional<Parts> read_uuid(std::string_view text);
std::optional<Parts> read_version(std::string_view text);
std::optional<Parts> read_integer(std::string_view text);
std::optional<Parts> read_decimal(std::string_view text);
std::optional<Parts> read_hex(std::string_view text);
std::optional<Parts> read_colour(std::string_view text);
std::optional<Parts> read_base64(std::string_view text);
std::optional<Parts> read_language(std::string_view text);

}  // namespace jostle::mutate::formats

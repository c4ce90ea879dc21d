#pragma once

#include <string_view>

// Paths as text, with either kind of slash on every system. No file is looked at.
namespace jostle::mutate::formats {

/// Part of the name of every file that is made up, so that none exists.
inline constexpr std::string_view absent_name = "jostle-absent";

/// What makes a path absolute: a slash, a drive, `~`, or a URL's scheme with no host. Empty for a relative one.
std::string_view root_of(std::string_view path);

/// With its dot, or empty.
std::string_view extension_of(std::string_view name);

/// Whether it is absolute, or starts at `.` or `..`.
bool starts_as_path(std::string_view text);

/// Also for a relative path, but not for what else has slashes: URLs, media types, time zones and fractions.
bool looks_like_path(std::string_view text);

/// Whether `after` names the same file as `before`, something in its folder, or something that does not exist.
bool stays_in_folder(std::string_view before, std::string_view after);

}  // namespace jostle::mutate::formats

#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

// Numbers as users type them. Each parser throws Error with what it expected; the caller adds the option's name.
namespace jostle {

using Seconds = std::chrono::duration<double>;

/// What `--max-bytes` is, and what it can be raised to.
inline constexpr std::uint64_t default_max_bytes = 64U << 20;
inline constexpr std::uint64_t largest_max_bytes = 1U << 30;

/// Nothing unless all of the text is one number that fits the type. Neither depends on the locale.
std::optional<std::uint64_t> whole_number(std::string_view text);
std::optional<double> real_number(std::string_view text);

std::uint64_t parse_count(std::string_view text, std::uint64_t least = 0,
                          std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

/// `4096`, `64KiB` or `1GB`.
std::uint64_t parse_size(std::string_view text, std::uint64_t least = 0,
                         std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

/// Above zero, and at most a year so that it can be added to any clock.
Seconds parse_seconds(std::string_view text);

/// "64 MiB" where that is exact, otherwise "1000 bytes".
std::string size_text(std::uint64_t bytes);

}  // namespace jostle

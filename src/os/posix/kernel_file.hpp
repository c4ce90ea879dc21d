#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading what Linux shows in /proc and /sys.
namespace jostle::os {

/// Empty if it cannot be read: such files come and go, and other systems have none.
std::string read_kernel_file(const std::string& path);

/// Empty fields are left out.
std::vector<std::string_view> kernel_fields(std::string_view text, std::string_view separators = " \n");

/// The decimal number that the text starts with.
std::optional<std::int64_t> kernel_number(std::string_view text);

}  // namespace jostle::os

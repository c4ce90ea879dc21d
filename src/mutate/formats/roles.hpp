#pragma once

#include <cstdint>
#include <string_view>

namespace jostle::mutate::formats {

/// What a program may take a value for.
enum class Role : std::uint8_t { none, host, port, path, command };

/// By the last word of a member's name, in any style and number: `db_host`, `outDir`, `FILE_NAMES`. Takes no memory.
Role role_of(std::string_view name);

}  // namespace jostle::mutate::formats

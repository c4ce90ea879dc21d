#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/quantity.hpp"
#include "os/process.hpp"

namespace jostle::compat {

enum class Action : std::uint8_t { probe, help, version };
enum class Format : std::uint8_t { text, json };

struct Options {
  Action action = Action::probe;
  std::string input;
  os::Launch launch{.max_bytes = 1U << 20};
  Seconds timeout{10};
  std::optional<std::string> pointer;
  Format format = Format::text;
};

/// Throws Error for a command line that is wrong or incomplete.
Options parse_options(int argc, char** argv);

std::string_view help_text();

}  // namespace jostle::compat

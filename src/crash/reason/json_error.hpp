#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace jostle::crash {

struct JsonError {
  std::string message;       ///< May be empty, or have several lines.
  bool is_declared = false;  ///< The document itself says that it is an error, as `{"ok": false}` does.
};

/// What a document says is wrong. Nothing unless the text is an object, array or string small enough to parse for each
/// case.
std::optional<JsonError> json_error_in(std::string_view text);

}  // namespace jostle::crash

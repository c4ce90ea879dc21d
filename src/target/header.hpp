#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "target/reply.hpp"
#include "target/spec.hpp"

// HTTP headers as users give them: `Name: value`, where `${NAME}` in the value is an environment variable.
// Any value may be a secret, so no message from here quotes one.
namespace jostle::target {

/// Whether the text can be a header's name or a method (RFC 9110, 5.6.2).
bool is_http_token(std::string_view text);

/// The form that may be printed and saved. `Name: ${VARIABLE}` and `Name: Bearer ${VARIABLE}` stay as they are; any
/// other value gives way to the variable that has to supply it from then on: `X-Key: ${JOSTLE_HEADER_X_KEY}`.
/// Throws Error if the text is not a header.
std::string storable_header(std::string_view header);

/// A `--start`, `--reset` or `--against` command may hold a header's value too. In the form that may be printed and
/// saved, `{header:Name}` stands for it, `{header:Name:part}` for one part, and `{header:${NAME}}` for one variable of
/// a header or of the URL.
std::vector<std::string> without_credentials(std::vector<std::string> command, const Spec& spec);
std::vector<std::string> with_credentials(std::vector<std::string> command, std::span<const std::string> headers);

/// With its variables filled in. Throws Error for one that is not set.
std::string expanded_url(std::string_view url);

class Headers {
 public:
  /// The variables of the URL are masked too. Throws Error for a malformed header or a variable that is not set.
  explicit Headers(std::span<const std::string> given, std::string_view url = "");

  /// With our defaults, and in libcurl's notation.
  const std::vector<std::string>& lines() const { return lines_; }

  /// The text without the values that a server has echoed or logged. A value that the fixture holds too stays.
  std::string masked(std::string text, std::string_view fixture) const;

  /// These come before any cutting or quoting, after which a value would no longer be recognised.
  Reply masked(Reply reply, std::string_view fixture) const;
  std::vector<std::string> masked(std::vector<std::string> command) const;

 private:
  std::vector<std::string> lines_;
  std::vector<std::string> secrets_;
};

}  // namespace jostle::target

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "json/document.hpp"
#include "json/mistake.hpp"

namespace jostle::json {

struct ParseOptions {
  std::uint32_t max_depth = 1024;
  /// Duplicate members and unpaired surrogates fit RFC 8259's grammar, but parsers disagree on what they mean.
  bool allow_ambiguous = false;
};

enum class Fault : std::uint8_t {
  syntax,     ///< Not JSON.
  ambiguous,  ///< See ParseOptions::allow_ambiguous. Parsing stops here, so a syntax error may follow.
  limit,      ///< Too deep or too large for us; it may well be JSON.
};

struct ParseError {
  Fault fault = Fault::syntax;
  std::size_t offset = 0;
  Position position;
  std::string cause;   ///< By name, such as "trailing comma".
  std::string nearby;  ///< The offending text, safe to print.
  Mistake mistake = Mistake::empty;

  /// Sets `position` and `nearby` to what this text has at `offset`.
  void locate_in(std::string_view source);

  /// `name:line:column: cause, near ...`, for a text that starts on the given line of its file.
  std::string message(std::string_view name, std::uint64_t first_line = 1) const;
};

struct Parsed {
  std::optional<Document> document;
  ParseError error;  ///< Only where there is no document.
};

/// Strict RFC 8259 in UTF-8, with no byte order mark. Linear in time and memory, and not recursive.
Parsed try_parse(std::string source, const ParseOptions& options = {});

/// The same, but the document points into the source, which must outlive it.
Parsed try_parse_in_place(const std::string& source, const ParseOptions& options = {});
Parsed try_parse_in_place(std::string&& source, const ParseOptions& options = {}) = delete;

/// As try_parse(), but a large text that nests too deep is refused before it takes any memory.
Parsed try_parse_file(std::string source, const ParseOptions& options = {});

/// The same for a user's file, which may start with a byte order mark. Throws Error with the name and position.
Document parse(std::string source, std::string_view name, const ParseOptions& options = {});

}  // namespace jostle::json

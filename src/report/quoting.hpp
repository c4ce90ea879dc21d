#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"

// Short forms of edits and of what programs printed. Unless it says otherwise, text from here is safe for a terminal.
namespace jostle::report {

std::string pointer_text(const std::string& pointer);

/// "21.0 -> 21", with the remark.
std::string change_text(const finding::Change& change);

/// "set-null at /price: 21.0 -> null". A long edit is left out.
std::string example_text(const std::string& family, const finding::Change& change);

/// Both sides, each cut around the first byte in which they differ.
std::string transition(const std::optional<std::string>& before, const std::optional<std::string>& after);

/// "binary, 312 bytes".
std::string binary_text(std::string_view output);

/// The sizes of two outputs, and the first byte in which they differ.
std::string binary_transition(std::string_view before, std::string_view after);

/// How the tested program's run ended. A slow one was not given the whole timeout, so it must not read as a hang.
std::string ending_of(const oracle::Verdict& verdict);

/// The start of the output, or else how the run ended.
std::string answer_of(const target::Reply& reply);

/// The end of what a program said, without the frames of a stack trace, which would push its message out of sight.
std::vector<std::string> telling_lines(std::string_view text);

/// Raw. Empty if there is none, or it is binary.
std::string_view readable_error_line(const oracle::Verdict& verdict);

/// The error line between its neighbours in the text, apart from frames and what the `usual` text has too. Empty if the
/// text does not hold it.
std::vector<std::string> lines_around(std::string_view error_line, std::string_view text, std::string_view usual);

/// For programs that disagree: the camps whose answers the mismatch's `before` and `after` are from, if they show it.
struct Sides {
  unsigned before = 0;
  unsigned after = 0;
};
std::optional<Sides> sides_of(const oracle::Verdict& verdict);

}  // namespace jostle::report

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "crash/scan.hpp"

// What each line of a program's output is good for, as the reason for a refusal.
namespace jostle::crash {

/// The best reason comes last.
enum class Rank : std::uint8_t {
  source,  ///< What a report quotes of the program or its input.
  noise,   ///< A frame, usage text, or a pointer to a log.
  remark,  ///< A warning or a note.
  plain,
  error,
  exception,
};

struct Statement {
  std::string text;  ///< One line, without blanks at its ends.
  Rank rank = Rank::plain;
  bool is_complaint = false;  ///< It has a word for something wrong, outside its quotations.
};

/// The lines that are not blank, of the start and the end of a stream. For JSON, those of its message.
std::vector<Statement> statements_in(std::string_view stream);

/// The same for text that is plain already.
std::vector<Statement> statements_of(Lines lines);

/// The line from the first name of an exception's class, such as `a.BadError`, that is not quoted. May be empty.
std::string_view from_class_name(std::string_view line);

/// A line of a stack, in any runtime's format.
bool is_stack_line(std::string_view line);

}  // namespace jostle::crash

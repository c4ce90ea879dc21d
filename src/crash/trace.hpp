#pragma once

#include <string>
#include <vector>

namespace jostle::crash {

struct Frame {
  std::string function;
  std::string file;
  std::string line;      ///< With its column, where the runtime gives one.
  std::string code;      ///< The source line, where the runtime quotes it.
  bool runtime = false;  ///< In the language's own library or a well-known JSON parser, not in the program.
};

/// A runtime's report of a failure, taken apart.
struct Trace {
  std::string kind;
  std::string message;
  std::vector<Frame> frames;  ///< Innermost first.
  bool fatal = false;
  bool logged = false;           ///< It looks as if the program caught the exception and printed it.
  std::vector<Trace> members{};  ///< Of an exception group.
  bool unraised = false;         ///< A member that the program made and never raised. Its frames are the group's.
};

}  // namespace jostle::crash

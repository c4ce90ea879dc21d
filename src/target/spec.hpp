#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"

namespace jostle::target {

/// How a long-lived program tells one message from the next.
enum class Framing : std::uint8_t { none, lines, content_length };

/// What a function is given.
enum class Pass : std::uint8_t { text, bytes, value };

struct Script;

/// Requests a second.
inline constexpr double lowest_rate = 0.001;

/// How to reach a program; saved with a finding for replay. Each field is the option of the same name.
struct Spec {
  std::vector<std::string> command;
  std::string cwd;
  std::uint64_t max_bytes = default_max_bytes;

  std::string input_name;   ///< Empty for input.json.
  std::string output_file;  ///< Empty for standard output.

  Framing stream = Framing::none;
  std::string init;  ///< A file's path.

  std::string url;                   ///< `${NAME}` in it stands for an environment variable.
  std::string method;                ///< Empty for POST.
  std::vector<std::string> headers;  ///< `Name: value`, where `${NAME}` stands for an environment variable.
  std::vector<std::string> start;
  double rate = 0;  ///< 0 for no bound.
  /// For an operation of a service: the requests that a case takes. `url` is then what their targets are added to.
  std::shared_ptr<const Script> script;

  std::string ready;  ///< A path on the server.
  std::string log;    ///< A file's path.
  std::vector<std::string> reset;

  std::string call;  ///< `FILE:FUNCTION` or `MODULE:FUNCTION`.
  Pass pass = Pass::text;
  std::vector<std::string> interpreter;  ///< Empty for python3 or node.
  bool warm = false;
};

inline std::string method_of(const Spec& spec) { return spec.method.empty() ? "POST" : spec.method; }

enum class Language : std::uint8_t { python, javascript };

struct Callee {
  Language language;
  std::vector<std::string> interpreter;
  std::vector<std::string> command;  ///< One that would run the function's file or module.
};

/// Throws Error if `call` is malformed.
Callee callee_of(const Spec& spec);

bool names_python(const std::string& word);

/// The command that starts the tested code, or one that would. Empty for a server that runs already.
std::vector<std::string> command_of(const Spec& spec);

/// One shell-quoted line: the options, if there are any, and the command. It never holds a header's value.
std::string describe(const Spec& spec);

/// As `--stream` spells it. The name of Framing::none is empty, and parse_framing() throws Error for that too.
std::string_view framing_name(Framing framing);
Framing parse_framing(std::string_view name);

/// As `--pass` spells it. Parsing throws Error.
std::string_view pass_name(Pass pass);
Pass parse_pass(std::string_view name);

}  // namespace jostle::target

#include "cli/target_options.hpp"

#include "base/quantity.hpp"
#include "base/shell_words.hpp"
#include "target/header.hpp"

namespace jostle::cli {
namespace {

auto text_into(std::string& field) {
  return [&field](const std::string& value) { field = nonempty_value(value); };
}

auto words_into(std::vector<std::string>& field) {
  return [&field](const std::string& value) { field = split_words(value); };
}

void add_group(std::vector<Option>& options, const char* group, std::initializer_list<Option> members) {
  for (const Option& member : members) options.emplace_back(member).group = group;
}

}  // namespace

void add_target_options(std::vector<Option>& options, target::Spec& spec) {
  const auto set_max_bytes = [&spec](const std::string& value) {
    spec.max_bytes = parse_size(value, 1, largest_max_bytes);
  };
  const auto set_stream = [&spec](const std::string& value) { spec.stream = target::parse_framing(value); };
  const auto add_header = [&spec](const std::string& value) {
    target::storable_header(value);  // Refuses what is not a header.
    spec.headers.push_back(value);
  };
  add_group(options, "Running",
            {{"cwd", "DIR", "The program's working directory", text_into(spec.cwd)},
             {"max-bytes", "N", "The largest input and output (64MiB)", set_max_bytes},
             {"reset", "COMMAND", "Run this before every case; implies one job", words_into(spec.reset)}});
  add_group(options, "Files ({input} in the command is the case as a file, {dir} its fresh folder)",
            {{"input-name", "NAME", "The name of that file (input.json)", text_into(spec.input_name)},
             {"output-file", "NAME", "Read the result from this file in {dir}", text_into(spec.output_file)}});
  add_group(options, "Python and JavaScript",
            {{"call", "FILE:FUNCTION", "Test this function, of a file or a module, in place of a command",
              text_into(spec.call)},
             {"pass", "text|bytes|value", "What the function is given (text)",
              [&spec](const std::string& value) { spec.pass = target::parse_pass(value); }},
             {"interpreter", "COMMAND", "What runs the function (python3 or node)", words_into(spec.interpreter)},
             {"warm", "", "Import a Python command once, and fork it for each case",
              [&spec](const std::string&) { spec.warm = true; }}});
  add_group(options, "Long-lived programs",
            {{"stream", "lines|content-length", "Keep the program running: one message in, one out", set_stream},
             {"init", "FILE", "Messages to send after each start, one per line", text_into(spec.init)}});
  add_group(
      options, "HTTP",
      {{"url", "URL", "Send each case to this address; ${NAME} is read from the environment", text_into(spec.url)},
       {"method", "METHOD", "The request's method (POST)", text_into(spec.method)},
       {"header", "'NAME: VALUE'", "Add a header; ${NAME} is read from the environment", add_header, true},
       {"start", "COMMAND", "Launch the server, and restart it if it dies", words_into(spec.start)},
       {"ready", "URL-PATH", "Wait until a GET of this path succeeds", text_into(spec.ready)},
       {"log", "FILE", "The log of a server that jostle does not start", text_into(spec.log)}});
}

}  // namespace jostle::cli

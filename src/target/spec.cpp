#include "target/spec.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "target/header.hpp"
#include "target/script.hpp"

namespace jostle::target {

std::vector<std::string> command_of(const Spec& spec) {
  if (!spec.call.empty()) return callee_of(spec).command;
  return spec.url.empty() ? spec.command : spec.start;
}

std::string describe(const Spec& spec) {
  std::vector<std::string> words;
  const auto add = [&words](const char* option, std::string_view value) {
    if (!value.empty()) words.insert(words.end(), {option, std::string(value)});
  };
  add("--cwd", spec.cwd);
  add("--input-name", spec.input_name);
  add("--output-file", spec.output_file);
  add("--stream", framing_name(spec.stream));
  add("--init", spec.init);
  add("--url", spec.url);
  add("--method", spec.method);
  for (const std::string& header : spec.headers) add("--header", storable_header(header));
  add("--start", shell_line(without_credentials(spec.start, spec)));
  add("--ready", spec.ready);
  add("--log", spec.log);
  add("--reset", shell_line(without_credentials(spec.reset, spec)));
  add("--call", spec.call);
  add("--pass", spec.pass == Pass::text ? "" : pass_name(spec.pass));
  add("--interpreter", shell_line(spec.interpreter));
  if (spec.warm) words.emplace_back("--warm");
  if (!words.empty() && !spec.command.empty()) words.emplace_back("--");
  words.insert(words.end(), spec.command.begin(), spec.command.end());
  if (!spec.script) return shell_line(words);
  std::vector<std::string> requests;
  for (const Step& step : spec.script->steps)
    add_once(requests, visible(step.is_tool_call() ? step.operation : formatted("{} {}", step.method, step.target)));
  return formatted("{}, with {}", shell_line(words), joined(requests, ", "));
}

std::string_view framing_name(Framing framing) {
  if (framing == Framing::none) return "";
  return framing == Framing::lines ? "lines" : "content-length";
}

Framing parse_framing(std::string_view name) {
  for (const Framing framing : {Framing::lines, Framing::content_length}) {
    if (name == framing_name(framing)) return framing;
  }
  fail("expected lines or content-length, not '{}'", visible(name));
}

std::string_view pass_name(Pass pass) {
  if (pass == Pass::text) return "text";
  return pass == Pass::bytes ? "bytes" : "value";
}

Pass parse_pass(std::string_view name) {
  for (const Pass pass : {Pass::text, Pass::bytes, Pass::value}) {
    if (name == pass_name(pass)) return pass;
  }
  fail("expected text, bytes or value, not '{}'", visible(name));
}

}  // namespace jostle::target

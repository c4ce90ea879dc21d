#include "target/spec.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "target/header.hpp"
#include "target/http/http.hpp"
#include "target/masked_target.hpp"
#include "target/process/command.hpp"
#include "target/process/files.hpp"
#include "target/reset.hpp"
#include "target/stream/stream.hpp"

namespace jostle::target {
namespace {

void require(bool holds, std::string_view problem) {
  if (!holds) fail("{}", problem);
}

void check(const Spec& spec) {
  const bool http = !spec.url.empty();
  const bool stream = spec.stream != Framing::none;
  const bool names_files = !spec.input_name.empty() || !spec.output_file.empty();
  require(http || spec.start.empty(), "--start needs --url, the address at which the server answers");
  require(http || (spec.method.empty() && spec.headers.empty()), "--method and --header need --url");
  require(http || !spec.command.empty(), "there is no program to test; put its command after --, or give --url");
  require(!http || spec.command.empty(), "give either --url or a command after --; --start launches a server");
  require(!http || !stream, "--stream is for a command, and cannot be used with --url");
  require(stream || spec.init.empty(), "--init needs --stream");
  require(!(http || stream) || !(names_files || uses_folder(spec)),
          "{input}, {dir}, --input-name and --output-file cannot be used with --stream or --url");
  require(!names_files || uses_folder(spec),
          "--input-name and --output-file name files in a fresh folder; "
          "tell the program where that is, with {input} or {dir} in its command, or with --cwd {dir}");
}

}  // namespace

std::unique_ptr<Target> make_target(const Spec& spec, const os::Stop* stop) {
  check(spec);
  const os::Launch launch{spec.command, spec.cwd, spec.max_bytes, stop};
  const Reset reset({.command = with_credentials(spec.reset, spec.headers),
                     .cwd = names_folder(spec.cwd) ? "" : spec.cwd,
                     .stop = stop});
  if (!spec.url.empty()) return with_masked_replies(http_target(spec, stop, reset), Headers(spec.headers));
  if (spec.stream != Framing::none) return stream_target(spec, launch, reset);
  return with_reset(uses_folder(spec) ? file_target(spec, launch) : command_target(launch), reset);
}

std::unique_ptr<Target> make_peer(const Spec& tested, const std::vector<std::string>& command, const os::Stop* stop) {
  Spec peer{.command = with_credentials(command, tested.headers), .cwd = tested.cwd, .max_bytes = tested.max_bytes};
  if (joined(command, " ").find("{input}") != std::string::npos) peer.input_name = tested.input_name;
  return with_masked_replies(make_target(peer, stop), Headers(tested.headers));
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
  add("--start", shell_line(without_credentials(spec.start, spec.headers)));
  add("--reset", shell_line(without_credentials(spec.reset, spec.headers)));
  if (!words.empty() && !spec.command.empty()) words.emplace_back("--");
  words.insert(words.end(), spec.command.begin(), spec.command.end());
  return shell_line(words);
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

}  // namespace jostle::target

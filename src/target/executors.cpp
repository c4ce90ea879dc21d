#include "target/executors.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "target/afl/afl.hpp"
#include "target/driver/driven_target.hpp"
#include "target/driver/warm.hpp"
#include "target/header.hpp"
#include "target/http/http.hpp"
#include "target/masked_target.hpp"
#include "target/mcp/mcp.hpp"
#include "target/process/files.hpp"
#include "target/process/process.hpp"
#include "target/script.hpp"
#include "target/stream/stream.hpp"

namespace jostle::target {
namespace {

struct Executor {
  bool (*serves)(const Spec& spec);
  std::unique_ptr<Target> (*make)(const Spec& spec, const os::Stop* stop, Reset reset);
};

/// The first that serves a spec gets it. A C++ function has no spec; see function/function.hpp.
constexpr auto executors = std::to_array<Executor>({
    {[](const Spec& spec) { return !spec.url.empty(); }, http_target},
    {[](const Spec& spec) { return spec.script != nullptr; }, mcp_target},
    {[](const Spec& spec) { return spec.stream != Framing::none; }, stream_target},
    {[](const Spec& spec) { return !spec.call.empty(); }, call_target},
    {[](const Spec& spec) { return spec.warm; }, warm_target},
    {can_be_warm, cold_python_target},
#ifdef __linux__
    {is_built_for_afl, afl_target},
#endif
    {[](const Spec&) { return true; }, process_target},
});

void require(bool holds, std::string_view problem) {
  if (!holds) fail("{}", problem);
}

void check_driver_options(const Spec& spec) {
  const bool call = !spec.call.empty();
  const bool is_long_lived = !spec.url.empty() || spec.stream != Framing::none;
  require(call || (spec.pass == Pass::text && spec.interpreter.empty()), "--pass and --interpreter need --call");
  require(!call || spec.command.empty(),
          "give either --call or a command after --; --interpreter chooses Python or Node");
  require(!call || !(is_long_lived || spec.warm), "--call cannot be used with --url, --stream or --warm");
  require(!spec.warm || !is_long_lived,
          "--warm is for a command that is started for each case, not for --url or --stream");
  require(!(call || spec.warm) || !uses_folder(spec), "{input} and {dir} cannot be used with --call or --warm");
}

void check(const Spec& spec) {
  check_driver_options(spec);
  const bool http = !spec.url.empty();
  const bool stream = spec.stream != Framing::none;
  const bool names_files = !spec.input_name.empty() || !spec.output_file.empty();
  require(http || spec.start.empty(), "--start needs --url, the address at which the server answers");
  require(http || (spec.method.empty() && spec.headers.empty()), "--method and --header need --url");
  require(http || (spec.ready.empty() && spec.log.empty()), "--ready and --log need --url");
  require(spec.start.empty() || spec.log.empty(),
          "--log is for a server that runs already; with --start, jostle reads what the server prints");
  require(http || !spec.command.empty() || !spec.call.empty(),
          "there is no program to test; put its command after --, or give --call or --url");
  require(!http || spec.command.empty(), "give either --url or a command after --; --start launches a server");
  require(!http || !stream, "--stream is for a command, and cannot be used with --url");
  require(!spec.script ||
              std::ranges::all_of(spec.script->steps, [&](const Step& step) { return step.is_tool_call() != http; }),
          "requests go to a URL, and calls of tools to a command");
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
  const Reset reset({.command = with_credentials(spec.reset, spec.headers),
                     .cwd = names_folder(spec.cwd) ? "" : spec.cwd,
                     .stop = stop},
                    Headers(spec.headers, spec.url));
  return std::ranges::find_if(executors, [&](const Executor& row) { return row.serves(spec); })
      ->make(spec, stop, reset);
}

std::unique_ptr<Target> make_peer(const Spec& tested, const std::vector<std::string>& command, const os::Stop* stop) {
  Spec peer{.command = with_credentials(command, tested.headers), .cwd = tested.cwd, .max_bytes = tested.max_bytes};
  if (joined(command, " ").find("{input}") != std::string::npos) peer.input_name = tested.input_name;
  return with_masked_replies(make_target(peer, stop), Headers(tested.headers, tested.url));
}

}  // namespace jostle::target

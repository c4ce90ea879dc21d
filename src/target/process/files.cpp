#include "target/process/files.hpp"

#include <algorithm>
#include <filesystem>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "target/process/run.hpp"
#include "target/process/run_folder.hpp"

namespace jostle::target {
namespace {

namespace fs = std::filesystem;

bool names_input(std::string_view word) { return word.find("{input}") != std::string_view::npos; }

std::string inside_folder(std::string_view option, const std::string& name) {
  const fs::path path = fs::path(name).lexically_normal();
  if (path.has_root_path() || !path.has_filename() || path == "." || *path.begin() == ".." || names_folder(name)) {
    fail("{}: expected a file name relative to the run's folder, such as data.json, not '{}'", option, visible(name));
  }
  return path.string();
}

/// Puts the file's bytes in the place of standard output.
void take_output(const RunFolder& folder, const std::string& name, std::uint64_t max_bytes, Reply& reply) {
  const std::string path = folder.path_of(name);
  std::error_code missing;  // Also for a folder, or a named pipe, which would block us.
  const std::uintmax_t size = fs::file_size(path, missing);
  reply.output.clear();
  if (missing) {
    reply.errors += formatted("jostle: the program did not write {} (--output-file)\n", name);
  } else if (size > max_bytes) {
    reply.ending = Ending::flooded;
  } else {
    reply.output = read_file(path, max_bytes);
  }
}

}  // namespace

bool names_folder(std::string_view word) { return names_input(word) || word.find("{dir}") != std::string_view::npos; }

bool uses_folder(const Spec& spec) { return names_folder(spec.cwd) || std::ranges::any_of(spec.command, names_folder); }

FileCommand::FileCommand(const Spec& spec, os::Launch launch)
    : launch_(std::move(launch)),
      input_name_(spec.input_name.empty() ? "input.json" : inside_folder("--input-name", spec.input_name)),
      output_file_(spec.output_file.empty() ? "" : inside_folder("--output-file", spec.output_file)),
      feeds_stdin_(spec.input_name.empty() && std::ranges::none_of(spec.command, names_input)) {
  if (names_input(spec.cwd)) fail("--cwd: {{input}} is a file; its folder is {{dir}}");
  // A fresh folder holds no program, so ./program can only mean the one in our own.
  std::string& program = launch_.command.front();
  if (names_folder(spec.cwd) && fs::path(program).has_parent_path() && !names_folder(program)) {
    program = fs::absolute(program).string();
  }
}

Reply FileCommand::run(const Request& request) const {
  const RunFolder folder;
  const std::string input = folder.path_of(input_name_);
  make_folder(fs::path(input).parent_path().string());
  write_file(input, request.bytes);

  os::Launch launch = launch_;
  for (std::string& word : launch.command) word = replaced(replaced(word, "{dir}", folder.path()), "{input}", input);
  launch.cwd = replaced(launch.cwd, "{dir}", folder.path());
  Reply reply = run_process(launch, feeds_stdin_ ? os::Feed{request.bytes, request.cuts} : os::Feed{}, request.timeout);

  if (reply.succeeded() && !output_file_.empty()) take_output(folder, output_file_, launch_.max_bytes, reply);
  reply.output = folder.masked(std::move(reply.output));
  reply.errors = folder.masked(std::move(reply.errors));
  return reply;
}

}  // namespace jostle::target

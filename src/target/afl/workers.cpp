#include "target/afl/workers.hpp"

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "os/posix/affinity.hpp"
#include "os/posix/input_file.hpp"
#include "target/afl/edge_map.hpp"
#include "target/afl/fork_server.hpp"
#include "target/process/files.hpp"
#include "target/process/run.hpp"
#include "target/process/run_folder.hpp"

namespace jostle::target::afl {
namespace {

/// AFL++'s own limit, for which programs size their buffers.
constexpr std::size_t most_shared_bytes = std::size_t{1} << 20;

/// What a pipe holds. The plain command gets more than this in several reads, and a fork server would hide that.
constexpr std::size_t most_stdin_bytes = std::size_t{1} << 16;

constexpr Seconds most_time_for_a_batch(0.1);

os::Launch launch_of(const Instrumented& program, const EdgeMap& map) {
  return map.added_to({program.spec.command, program.spec.cwd, program.spec.max_bytes, program.stop});
}

Reply run_started(const Instrumented& program, EdgeMap& map, const Request& request) {
  program.reset.run(request.timeout);
  map.prepare(request.watch);
  Reply reply = uses_folder(program.spec)
                    ? FileCommand(program.spec, launch_of(program, map)).run(request)
                    : run_process(launch_of(program, map), {request.bytes, request.cuts}, request.timeout);
  reply.coverage = map.coverage(request.watch);
  return reply;
}

class StartingWorker final : public Worker {
 public:
  explicit StartingWorker(const Instrumented& program) : program_(&program) {}

  Reply run(const Request& request) override { return run_started(*program_, map(), request); }
  void forget_edges() override {
    if (map_) map_->forget();
  }

 private:
  EdgeMap& map() { return map_ ? *map_ : map_.emplace(); }

  const Instrumented* program_;
  std::optional<EdgeMap> map_;  ///< Made by the first run, whose failure does not end the test.
};

/// A loop does not end with its input, so nothing would flush what it prints.
void unbuffer_output(os::Launch& launch) {
  launch.command.insert(launch.command.begin(), {"stdbuf", "-o0", "--"});
  // GCC's runtime would refuse to come after the library that stdbuf loads.
  const char* const options = std::getenv("ASAN_OPTIONS");
  launch.environment.push_back(
      formatted("ASAN_OPTIONS=verify_asan_link_order=0:{}", options != nullptr ? options : ""));
}

/// A fork server, with the memory and the files that it shares with us.
class ForkSession {
 public:
  explicit ForkSession(const Instrumented& program) : program_(&program) {
    if (!uses_folder(program.spec)) return;
    const std::string& name = program.spec.input_name;
    path_ = folder_.emplace().path_of(std::filesystem::path(name.empty() ? "input.json" : name).lexically_normal());
    make_folder(std::filesystem::path(path_).parent_path());
  }

  /// We, the server and its child only ever wait for one another, and waking another core takes longer than a small
  /// case. The system may move us between batches, and a slow program, which gets none, may use all cores.
  std::vector<Reply> run_batch(std::span<const Request> batch) {
    if (!server_ || !server_->is_ready()) {
      server_.emplace(launch(), setup_time(batch.front().timeout));
      map_.set_size(server_->offer().map_size);
    }
    std::optional<os::SameCore> same_core;
    if (batch.size() > 1) same_core.emplace();
    server_->share_cores();
    std::vector<Reply> replies;
    replies.reserve(batch.size());
    Seconds time(0);
    while (replies.size() < batch.size() && server_->is_ready() && time < most_time_for_a_batch)
      time += replies.emplace_back(run(batch[replies.size()])).duration;
    return replies;
  }

  void forget_edges() { map_.forget(); }

 private:
  Reply run(const Request& request) {
    // In each new process, the driver first calls the function with an input of its own.
    if (program_->build.has_driver && !server_->is_looping())
      run_forked({.bytes = request.baseline, .timeout = request.timeout});
    std::optional<Reply> reply = run_forked(request);
    return reply ? std::move(*reply) : run_started(*program_, map_, request);
  }

  os::Launch launch() const {
    const Build& build = program_->build;
    os::Launch launch = launch_of(*program_, map_);
    if (build.has_driver) {
      // It loops only if it is given no file, and prints its usage unless it is told how often.
      std::erase_if(launch.command, names_folder);
      if (launch.command.size() == 1) launch.command.emplace_back("-1000000");
    }
    for (std::string& word : launch.command) word = replaced(word, "{input}", path_);
    launch.descriptors.push_back({stdin_.descriptor(), 0});
    launch.environment.push_back(formatted("__AFL_SHM_FUZZ_ID={}", shared_input_.id()));
    launch.environment.emplace_back("LD_BIND_NOW=1");  // Or each run would look its symbols up again.
    if (build.is_deferred) launch.environment.emplace_back("__AFL_DEFER_FORKSRV=1");
    if (build.is_persistent) launch.environment.emplace_back("__AFL_PERSISTENT=1");
    if (build.is_persistent) unbuffer_output(launch);
    return launch;
  }

  /// Returns false if it is too large.
  bool put_input(std::string_view bytes) const {
    if (!folder_ && bytes.size() > most_stdin_bytes) return false;
    if (server_->offer().reads_shared_memory) {
      if (bytes.size() > most_shared_bytes) return false;
      const auto size = static_cast<std::uint32_t>(bytes.size());
      std::memcpy(shared_input_.bytes().data(), &size, sizeof size);
      bytes.copy(reinterpret_cast<char*>(&shared_input_.bytes()[sizeof size]), size);
    } else if (folder_) {
      os::overwrite_file(path_, bytes);
    } else {
      stdin_.fill(bytes);
    }
    return true;
  }

  std::optional<Reply> run_forked(const Request& request) {
    if (!server_->is_ready() || !put_input(request.bytes)) return std::nullopt;
    program_->reset.run(request.timeout);
    map_.prepare(request.watch);
    std::optional<Reply> reply = server_->run(request.timeout);
    if (!reply) return reply;
    if (folder_) {
      reply->output = folder_->masked(std::move(reply->output));
      reply->errors = folder_->masked(std::move(reply->errors));
    }
    const std::shared_ptr<Coverage> coverage = map_.coverage(request.watch);
    // The dictionary does not say where its entries are used, so they all count as reached by the fixture.
    if (coverage && !coverage->edges.empty() && request.bytes == request.baseline)
      coverage->sites.push_back({.edge = coverage->edges.front(), .constants = server_->offer().constants});
    reply->coverage = coverage;
    return reply;
  }

  const Instrumented* program_;
  EdgeMap map_;
  os::SharedMemory shared_input_{sizeof(std::uint32_t) + most_shared_bytes};
  os::InputFile stdin_;
  std::optional<RunFolder> folder_;
  std::string path_;
  std::optional<ForkServer> server_;
};

class ForkingWorker final : public Worker {
 public:
  explicit ForkingWorker(const Instrumented& program) : program_(&program) {}

  Reply run(const Request& request) override { return std::move(run_batch({&request, 1}).front()); }

  std::vector<Reply> run_batch(std::span<const Request> batch) override {
    return (session_ ? *session_ : session_.emplace(*program_)).run_batch(batch);
  }

  void forget_edges() override {
    if (session_) session_->forget_edges();
  }

 private:
  const Instrumented* program_;
  std::optional<ForkSession> session_;  ///< Made by the first run, whose failure does not end the test.
};

}  // namespace

std::unique_ptr<Worker> starting_worker(const Instrumented& program) {
  return std::make_unique<StartingWorker>(program);
}
std::unique_ptr<Worker> forking_worker(const Instrumented& program) { return std::make_unique<ForkingWorker>(program); }

}  // namespace jostle::target::afl

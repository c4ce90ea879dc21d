#include "target/afl/afl.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "target/afl/workers.hpp"
#include "target/process/files.hpp"
#include "target/process/locate.hpp"
#include "target/process/process.hpp"
#include "target/with_cold_runs.hpp"

namespace jostle::target {
namespace afl {
namespace {

constexpr unsigned largest_batch = 256;

/// AFL++'s driver prints two lines around the function's output when it reads a file.
void remove_driver_lines(std::string& output) {
  constexpr std::string_view last_line = "Execution successful.\n";
  const std::size_t first = output.find(" bytes from {dir}");
  const std::size_t start = first == std::string::npos ? first : output.rfind("Reading ", first);
  if (start == std::string::npos) return;
  if (output.ends_with(last_line)) output.resize(output.size() - last_line.size());
  output.erase(start, std::min(output.find('\n', start), output.size()) + 1 - start);
}

class DriverWorker final : public Worker {
 public:
  explicit DriverWorker(std::unique_ptr<Worker> inner) : inner_(std::move(inner)) {}

  Reply run(const Request& request) override { return std::move(run_batch({&request, 1}).front()); }

  std::vector<Reply> run_batch(std::span<const Request> batch) override {
    std::vector<Reply> replies = inner_->run_batch(batch);
    for (Reply& reply : replies) remove_driver_lines(reply.output);
    return replies;
  }

  void forget_edges() override { inner_->forget_edges(); }

 private:
  std::unique_ptr<Worker> inner_;
};

/// One of the three ways to run an instrumented program.
class InstrumentedTarget final : public Target {
 public:
  using Open = std::function<std::unique_ptr<Worker>(const Instrumented&)>;

  InstrumentedTarget(Instrumented program, Traits traits, Open open)
      : program_(std::move(program)), traits_(traits), open_(std::move(open)) {}

  Traits traits() const override { return traits_; }

  std::unique_ptr<Worker> open() override {
    if (program_.build.has_driver) return std::make_unique<DriverWorker>(open_(program_));
    return open_(program_);
  }

 private:
  Instrumented program_;
  Traits traits_;
  Open open_;
};

/// Outside a fuzzer, the driver tests only the files that it is given.
Spec with_input_file(Spec spec) {
  std::erase(spec.command, "-");
  if (std::ranges::none_of(spec.command, names_folder)) spec.command.emplace_back("{input}");
  return spec;
}

bool needs_fresh_folder(const Spec& spec) {
  const auto names_dir = [](const std::string& word) { return word.find("{dir}") != std::string::npos; };
  return !spec.output_file.empty() || names_dir(spec.cwd) || std::ranges::any_of(spec.command, names_dir);
}

}  // namespace
}  // namespace afl

bool is_built_for_afl(const Spec& spec) { return afl::build_of(program_file(spec)).is_instrumented; }

std::unique_ptr<Target> afl_target(const Spec& spec, const os::Stop* stop, Reset reset) {
  if (std::ranges::count(spec.command, "@@") > 0) fail("write {{input}} where afl-fuzz takes @@");
  const afl::Build build = afl::build_of(program_file(spec));
  const afl::Instrumented program{build.has_driver ? afl::with_input_file(spec) : spec, build, stop, std::move(reset)};
  const std::shared_ptr<Target> plain = process_target(program.spec, stop, program.reset);
  Traits traits = plain->traits();
  traits.shows_coverage = true;
  const auto target_with = [&](afl::InstrumentedTarget::Open open) {
    return std::make_unique<afl::InstrumentedTarget>(program, traits, std::move(open));
  };

  std::unique_ptr<Target> covered = target_with(afl::starting_worker);
  if (!afl::needs_fresh_folder(spec)) {
    traits.most_batched = afl::largest_batch;
    covered = with_cold_runs(std::move(covered), target_with(afl::forking_worker), "AFL++'s fork server",
                             std::string(malformed_text));
  }
  return with_cold_runs(target_with([plain](const afl::Instrumented&) { return plain->open(); }), std::move(covered),
                        "AFL++'s edge map");
}

}  // namespace jostle::target

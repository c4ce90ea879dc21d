// How fast `fuzz` drives each kind of target. Here time is on the wall, since the work is in several processes.
#include "fuzz/fuzz.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>

#include "base/format.hpp"
#include "base/thread.hpp"
#include "jostle/fuzz.hpp"
#include "os/system.hpp"
#include "target/programs.hpp"
#include "yardstick.hpp"

namespace jostle::bench {
namespace {

constexpr std::string_view order =
    R"({"id":1042,"customer":{"name":"Example Shop","city":"Bern"},"items":[{"sku":"tea","count":3,"price":4.5}],)"
    R"("gift":false,"coupon":null})";
static_assert(order.size() == 133);

/// `cat`, with a pipe to it and one from it, and nothing else.
class BareCat {
 public:
  BareCat() {
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0) fail("no pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    std::string path = "/bin/cat";
    const std::array<char*, 2> words{path.data(), nullptr};
    if (posix_spawn(&child_, path.c_str(), &actions, nullptr, words.data(), environ) != 0) fail("no cat");
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    to_ = in[1];
    from_ = out[0];
  }
  BareCat(const BareCat&) = delete;
  BareCat& operator=(const BareCat&) = delete;
  ~BareCat() {
    close(to_);
    waitpid(child_, nullptr, 0);
    close(from_);
  }

  void round_trip() const {
    std::array<char, 256> reply{};
    if (write(to_, order.data(), order.size()) < 0 || read(from_, reply.data(), reply.size()) <= 0) fail("no reply");
  }

 private:
  pid_t child_ = 0;
  int to_ = -1;
  int from_ = -1;
};

double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return Seconds(std::chrono::steady_clock::now() - start).count();
}

/// Reports `share`: our cases a second over those of the bare loop, which runs on as many threads.
void against_bare_loop(benchmark::State& state, target::Framing stream, std::uint64_t cases,
                       const std::function<void(std::uint64_t)>& bare_loop) {
  const target::Programs programs({.command = {"/bin/cat"}, .stream = stream}, {}, "", nullptr);
  const engine::Settings settings{.programs = programs.list(), .max_cases = cases};
  const std::array fixtures{engine::fixture_from_text("order", std::string(order))};
  double ours = 0;
  double bare = 0;
  while (state.KeepRunning()) {
    ours += seconds_of([&] {
      const finding::Report report = fuzzing::fuzz(fixtures, settings, {});
      if (report.status() != finding::Status::passed) fail("cat did not pass");
      if (report.fixtures.front().runs < cases) fail("the cases ran out");
    });
    bare += seconds_of([&] {
      std::vector<JoiningThread> threads(os::core_count());
      for (JoiningThread& thread : threads) thread = JoiningThread([&] { bare_loop(cases / threads.size()); });
    });
  }
  state.counters["cases_per_second"] = static_cast<double>(cases) * static_cast<double>(state.iterations()) / ours;
  state.counters["share"] = bare / ours;
}

void fuzz_process(benchmark::State& state) {
  against_bare_loop(state, target::Framing::none, 1000, [](std::uint64_t count) {
    while (count-- > 0) BareCat().round_trip();
  });
}
BENCHMARK(fuzz_process)->Iterations(5)->Unit(benchmark::kMillisecond);

void fuzz_stream(benchmark::State& state) {
  against_bare_loop(state, target::Framing::lines, 500'000, [](std::uint64_t count) {
    const BareCat cat;
    while (count-- > 0) cat.round_trip();
  });
}
BENCHMARK(fuzz_stream)->Iterations(5)->Unit(benchmark::kMillisecond);

double peak_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss);
}

std::string size_of(std::string_view json) { return std::to_string(json.size()); }
std::string in_an_array(std::string_view json) { return formatted("[{}]", json); }

double function_rate(std::string (*program)(std::string_view), const FuzzOptions& options) {
  std::uint64_t runs = 0;
  const double seconds = seconds_of([&] {
    const Report report = fuzz(order, program, options);
    if (!report.tested) fail("the function was not tested");
    runs = report.runs;
  });
  return static_cast<double>(runs) / seconds;
}

/// One thread, and a function that does next to nothing. `growth_kib` is what 10 million cases add to the peak of
/// a million.
void fuzz_function(benchmark::State& state) {
  function_rate(size_of, {.max_cases = 1'000'000});
  const double before = peak_kib();
  while (state.KeepRunning()) state.counters["cases_per_second"] = function_rate(size_of, {.max_cases = 10'000'000});
  state.counters["growth_kib"] = peak_kib() - before;
}
BENCHMARK(fuzz_function)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Reports `share`: the cases a second with learning over those without.
void fuzz_learning(benchmark::State& state, std::string (*program)(std::string_view)) {
  while (state.KeepRunning()) {
    const double rate = function_rate(program, {.max_cases = 1'000'000});
    state.counters["cases_per_second"] = rate;
    state.counters["share"] = rate / function_rate(program, {.max_cases = 1'000'000, .learn = false});
  }
}
BENCHMARK_CAPTURE(fuzz_learning, number, size_of)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fuzz_learning, echo, in_an_array)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace jostle::bench

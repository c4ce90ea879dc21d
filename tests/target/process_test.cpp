#include "target/process/run.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <thread>

#include "base/file.hpp"
#include "jostle/error.hpp"
#include "os/posix/descriptor.hpp"
#include "target/executors.hpp"

namespace jostle::target {
namespace {

namespace fs = std::filesystem;

constexpr Seconds patience{60};

os::Launch shell(const std::string& script) { return {.command = {"sh", "-c", script}}; }

Reply run(const os::Launch& launch, std::string_view input = "") { return run_process(launch, {input}, patience); }

void wait_for_output(os::Process& process, std::string_view expected) {
  while (process.output() != expected)
    ASSERT_EQ(process.wait(os::deadline_after(patience)), os::Process::Event::output);
}

/// A pipe that every descendant inherits, so that it ends only when the last of them has.
class Lifeline {
 public:
  Lifeline() { fcntl(pipe_.writer.get(), F_SETFD, 0); }

  bool all_ended() {
    pipe_.writer.close();
    pollfd end{pipe_.reader.get(), POLLIN, 0};
    return poll(&end, 1, 20'000) == 1;
  }

 private:
  os::Pipe pipe_ = os::make_pipe();
};

TEST(Process, CollectsBothStreamsAndTheExitStatus) {
  const Reply reply = run(shell("cat; echo oops >&2; exit 3"), "input");
  EXPECT_EQ(reply.output, "input");
  EXPECT_EQ(reply.errors, "oops\n");
  EXPECT_EQ(describe_ending(reply), "exit 3");
}

TEST(Process, TellsASignalFromAnExitStatus) {
  EXPECT_EQ(describe_ending(run(shell("kill -SEGV $$"))), "killed by SIGSEGV");
  EXPECT_EQ(describe_ending(run(shell("exit 139"))), "exit 139");
}

TEST(Process, PassesArgumentsUntouched) {
  EXPECT_EQ(run({.command = {"printf", "(%s)", "", "$HOME *", "--"}}).output, "()($HOME *)(--)");
}

TEST(Process, WritesAndReadsTogetherBeyondThePipesCapacity) {
  std::string input;
  for (int i = 0; i < 400'000; ++i) input += std::to_string(i);
  EXPECT_TRUE(run({.command = {"cat"}}, input).output == input);
}

TEST(Process, InputThatIsNeverReadIsNoFault) {
  const std::string input(10U << 20, ' ');
  EXPECT_TRUE(run({.command = {"true"}}, input).succeeded());
  EXPECT_EQ(run(shell("exec <&-; sleep 0.05; echo done"), input).output, "done\n");
  EXPECT_EQ(run_process(shell("sleep 300"), {input}, Seconds(0.05)).ending, Ending::timed_out);
}

TEST(Process, WaitsForTheExitAfterTheOutputEnds) { EXPECT_EQ(run(shell("exec >&- 2>&-; sleep 0.05; exit 4")).code, 4); }

TEST(Process, AGrandchildNeitherStallsNorSurvivesANormalRun) {
  Lifeline lifeline;
  const Reply reply = run(shell("sleep 300 & echo done"));
  EXPECT_TRUE(reply.succeeded());
  EXPECT_EQ(reply.output, "done\n");
  EXPECT_TRUE(lifeline.all_ended());
}

TEST(Process, NothingSurvivesATimeout) {
  Lifeline lifeline;
  EXPECT_EQ(run_process(shell("trap '' TERM; sleep 300 & sleep 300"), {}, Seconds(0.2)).ending, Ending::timed_out);
  EXPECT_TRUE(lifeline.all_ended());
}

TEST(Process, DescendantsOutsideTheGroupDieWithAProgramThatIsKilled) {
  for (const std::string wrapper : {"timeout 300", "setsid"}) {
    Lifeline lifeline;
    os::Process process(shell(wrapper + " sh -c 'echo ready; exec sleep 300 >&- 2>&-'; :"), {});
    wait_for_output(process, "ready\n");
    process.finish();
    EXPECT_TRUE(lifeline.all_ended()) << wrapper;
  }
}

TEST(Process, OnlyTheSoftCoreLimitOfAChildIsLowered) {
  rlimit before{};
  getrlimit(RLIMIT_CORE, &before);
  const rlimit most{before.rlim_max, before.rlim_max};
  setrlimit(RLIMIT_CORE, &most);
  os::Process process(shell("read -r _; ulimit -Sc; ulimit -Hc"), {.then_close = false});
  setrlimit(RLIMIT_CORE, &before);
  process.send({});
  while (process.wait(os::deadline_after(patience)) == os::Process::Event::output) continue;
  EXPECT_EQ(process.output(),
            before.rlim_max == RLIM_INFINITY ? "0\nunlimited\n" : "0\n" + std::to_string(before.rlim_max / 512) + '\n');
}

TEST(Process, SteadyOutputDoesNotPutOffTheTimeout) {
  EXPECT_EQ(run_process(shell("while :; do echo; done"), {}, Seconds(0.05)).ending, Ending::timed_out);
}

TEST(Process, AStopFromAnotherThreadEndsTheWaitAndTheChildren) {
  Lifeline lifeline;
  os::Stop stop;
  os::Launch launch = shell("sleep 300 & echo ready; wait");
  launch.stop = &stop;
  {
    os::Process process(launch, {});
    wait_for_output(process, "ready\n");
    std::thread requester([&] { stop.request(); });
    EXPECT_THROW(process.wait(os::deadline_after(patience)), os::Stopped);
    requester.join();
  }
  EXPECT_TRUE(lifeline.all_ended());
  EXPECT_THROW(run(launch), os::Stopped);
}

TEST(Process, AFloodOnEitherStreamStopsAtTheCap) {
  for (const char* script : {"yes", "yes >&2"}) {
    os::Launch launch = shell(script);
    launch.max_bytes = 100'000;
    const Reply reply = run(launch);
    EXPECT_EQ(reply.ending, Ending::flooded);
    EXPECT_EQ(reply.output.size() + reply.errors.size(), 100'000U);
  }
}

TEST(Process, OutputMayReachTheCapButNotPassIt) {
  EXPECT_TRUE(run({.command = {"cat"}, .max_bytes = 4}, "1234").succeeded());
  EXPECT_EQ(run({.command = {"cat"}, .max_bytes = 4}, "12345").ending, Ending::flooded);
}

TEST(Process, EachReadEndsAtACut) {
  const auto target = make_target(
      {.command = {"sh", "-c", "for i in 1 2 3 4; do dd bs=99 count=1 2>/dev/null; printf '|'; done"}}, nullptr);
  const std::array<std::uint32_t, 3> cuts{1, 2, 5};
  EXPECT_EQ(target->open()->run({"abcdefg", cuts, patience}).output, "a|b|cde|fg|");
}

TEST(Process, ACutThatIsNeverReachedDoesNotStall) {
  const std::array<std::uint32_t, 1> cuts{1};
  EXPECT_TRUE(run_process({.command = {"true"}}, {"ab", cuts}, patience).succeeded());
  EXPECT_EQ(run_process(shell("sleep 300"), {"ab", cuts}, Seconds(0.05)).ending, Ending::timed_out);
}

TEST(Process, ALongLivedChildTakesSeveralFeeds) {
  os::Process process({.command = {"cat"}}, {.bytes = "one", .then_close = false});
  wait_for_output(process, "one");
  process.output().clear();
  EXPECT_EQ(process.wait(os::Clock::now()), os::Process::Event::timed_out);
  process.send({.bytes = "two", .then_close = false});
  wait_for_output(process, "two");
  process.send({});
  EXPECT_EQ(process.wait(os::deadline_after(patience)), os::Process::Event::exited);
  EXPECT_TRUE(reply_of(process.finish()).succeeded());
}

TEST(Process, TheChildInheritsNoBlockedOrIgnoredSignal) {
  sigset_t blocked;
  sigset_t before;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  // Not a shell, which would clear the mask itself.
  const auto raising = [](const std::string& signal) {
    return os::Launch{.command = {"perl", "-e", "kill '" + signal + "', $$"}};
  };
  EXPECT_EQ(describe_ending(run(raising("TERM"))), "killed by SIGTERM");
  EXPECT_EQ(describe_ending(run(raising("PIPE"))), "killed by SIGPIPE");
  std::signal(SIGPIPE, handler);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

TEST(Process, LeavesNoDescriptorOpen) {
  const auto open_descriptors = [] { return std::distance(fs::directory_iterator("/dev/fd"), {}); };
  const auto before = open_descriptors();
  run({.command = {"true"}});
  EXPECT_THROW(run({.command = {"./absent"}}), Error);
  EXPECT_EQ(open_descriptors(), before);
}

class Launching : public testing::Test {
 protected:
  void SetUp() override { make_folder(folder + "/sub"); }
  void TearDown() override { fs::remove_all(folder); }

  void write_program(const std::string& name, std::string_view text) const {
    write_file(folder + '/' + name, text);
    fs::permissions(folder + '/' + name, fs::perms::owner_all);
  }

  /// The program's output, or why it did not start.
  std::string outcome(const std::string& program, const std::string& within = "") const {
    try {
      return run({.command = {program}, .cwd = folder + within}).output;
    } catch (const Error& error) {
      return error.what();
    }
  }

  std::string folder = temporary_name(testing::TempDir() + "launching");
};

TEST_F(Launching, ARelativePathStartsFromTheWorkingDirectory) {
  write_program("sub/say", "#!/bin/sh\nls");
  EXPECT_EQ(outcome("./say", "/sub"), "say\n");
}

TEST_F(Launching, SaysWhyAProgramCannotRun) {
  write_file(folder + "/plain", "#!/bin/sh\n");
  write_program("crlf", "#!/bin/sh\r\n");
  write_program("bare", "echo\n");
  EXPECT_EQ(outcome("jostle-absent"), "cannot run jostle-absent: not found on PATH");
  EXPECT_EQ(outcome("bare"), "cannot run bare: not found on PATH; for the file here, write ./bare");
  EXPECT_EQ(outcome("./absent"), "cannot run ./absent: no such file");
  EXPECT_EQ(outcome("./plain"), "cannot run ./plain: it is not executable (chmod +x)");
  EXPECT_EQ(outcome("./sub"), "cannot run ./sub: it is a folder");
  EXPECT_EQ(outcome("./bare"), "cannot run ./bare: it is not an executable format; a script needs a #! line");
  EXPECT_TRUE(outcome("./crlf").starts_with("cannot run ./crlf: the interpreter"));
  EXPECT_THROW(run({}), Error);
}

TEST_F(Launching, BlamesABadWorkingDirectoryAndNotTheProgram) {
  write_file(folder + "/file", "");
  EXPECT_TRUE(outcome("cat", "/absent").ends_with("(--cwd): No such file or directory"));
  EXPECT_TRUE(outcome("cat", "/file").ends_with("(--cwd): Not a directory"));
}

}  // namespace
}  // namespace jostle::target

#include <csignal>

#include "base/file.hpp"
#include "target/process/run_folder.hpp"
#include "target/session.hpp"
#include "target/stream/conversation.hpp"
#include "target/stream/framing.hpp"

namespace jostle::target {
namespace {

/// Echoes each line, except for those that the arms of a shell `case` handle.
Spec echo_except(const std::string& arms) {
  return {
      .command = {"sh", "-c", R"(while read -r line; do case $line in )" + arms + R"( *) echo "$line";; esac; done)"},
      .stream = Framing::lines};
}

/// Past the requests after which a worker checks that its program has survived.
void warm_up(const Session& session) {
  for (int i = 0; i < 300; ++i) ASSERT_EQ(session.run(std::to_string(i)).output, std::to_string(i) + '\n');
}

TEST(Stream, OneProcessServesUntilRefreshed) {
  const Session session(echo_except("pid) echo $$;;"));
  const std::string pid = session.run("pid").output;
  EXPECT_EQ(session.run("pid").output, pid);
  session.worker->refresh();
  EXPECT_NE(session.run("pid").output, pid);
  EXPECT_TRUE(session.target->traits().one_line);
}

TEST(Stream, TheBaselineNeedNotOutliveItsRequest) {
  const std::string script = R"(echo '{"jsonrpc":"2.0","method":"log"}'; echo answer)";
  Conversation conversation({.command = {"sh", "-c", script}}, Framing::lines);
  std::string baseline = R"({"jsonrpc":"2.0","id":1,"method":"add"})";
  conversation.begin(baseline);
  baseline.assign(baseline.size(), ' ');
  ASSERT_EQ(conversation.receive(os::deadline_after(Seconds(60))), Conversation::Heard::message);
  EXPECT_EQ(conversation.message(), "answer\n");
}

TEST(Stream, SilenceIsNotAHangAndNeedsNoTimeout) {
  const Session session(echo_except("quiet) ;;"));
  warm_up(session);
  EXPECT_EQ(session.run("quiet", 86400).ending, Ending::silent);
  EXPECT_EQ(session.run("next").output, "next\n");
}

TEST(Stream, AHangLeavesTheBaselineUnanswered) {
  const Session session(echo_except("hang) sleep 600;;"));
  EXPECT_EQ(session.run("hang", 0.2).ending, Ending::timed_out);
  EXPECT_EQ(session.run("next").output, "next\n");
}

TEST(Stream, ASlowReplyIsNotTakenForSilence) {
  // The reply equals the baseline's, or is overtaken by it.
  for (const char* arm : {"slow) sleep 0.2; echo base;;", "slow) { sleep 0.2; echo late; } & ;;"}) {
    Spec spec = echo_except(arm);
    spec.command.back() += "; wait";
    const Session session(spec);
    warm_up(session);
    EXPECT_EQ(session.run("slow").output, holds(arm, "late") ? "late\n" : "base\n");
    EXPECT_EQ(session.run("next").output, "next\n");
  }
}

TEST(Stream, AReplyJustAfterTheTimeoutIsNotTakenForSilence) {
  const Session session(echo_except("late) sleep 1.2; echo late;;"));
  EXPECT_EQ(session.run("late", 1).ending, Ending::timed_out);
}

TEST(Stream, SilenceIsNotAHangIfTheBaselineGetsTwoReplies) {
  const Session session(echo_except("quiet) ;; base) echo one; echo two;;"));
  EXPECT_EQ(session.run("quiet", 1).ending, Ending::silent);
}

TEST(Stream, ADeathIsBlamedOnItsCase) {
  const Session session(echo_except("die) echo why >&2; kill -SEGV $$;;"));
  warm_up(session);
  const Reply reply = session.run("die");
  EXPECT_EQ(describe_ending(reply), "killed by SIGSEGV");
  EXPECT_EQ(reply.errors, "why\n");
  EXPECT_FALSE(reply.earlier_end);
  EXPECT_EQ(session.run("next").output, "next\n");
}

TEST(Stream, ADeathAfterTheAnswerIsBlamedOnItsCase) {
  const Session session(echo_except("die) echo bye; sleep 0.05; kill -SEGV $$;;"));
  EXPECT_EQ(session.run("die").code, SIGSEGV);
  EXPECT_EQ(session.run("next").output, "next\n");
}

TEST(Stream, LateInARunSuchADeathSparesTheNextCaseAndPointsBack) {
  const Session session(echo_except("die) echo bye; read -r line; kill -SEGV $$;;"));
  warm_up(session);
  EXPECT_EQ(session.run("die").output, "bye\n");
  const Reply next = session.run("next");
  EXPECT_EQ(next.output, "next\n");
  ASSERT_TRUE(next.earlier_end);
  EXPECT_EQ(next.earlier_end->code, SIGSEGV);
  session.worker->refresh();
  EXPECT_EQ(session.run("die").code, SIGSEGV);
}

TEST(Stream, AProgramMayExitAfterEachAnswer) {
  const Session session({.command = {"head", "-n", "1"}, .stream = Framing::lines});
  for (const std::string line : {"a", "b", "c"}) {
    const Reply reply = session.run(line);
    EXPECT_TRUE(reply.succeeded());
    EXPECT_EQ(reply.output, line + '\n');
  }
}

TEST(Stream, SurplusOutputRestartsTheProgram) {
  const Session session(echo_except(R"(two) printf '1\n2\n';; pid) echo $$;;)"));
  const std::string pid = session.run("pid").output;
  EXPECT_EQ(session.run("two").output, "1\n");
  EXPECT_EQ(session.run("next").output, "next\n");
  EXPECT_NE(session.run("pid").output, pid);
}

TEST(Stream, EveryMessageMeetsTheStateOfTheReset) {
  const RunFolder folder;
  Spec spec = echo_except("*) mkdir once || exit 1; echo made;;");
  spec.cwd = folder.path();
  spec.reset = {"rm", "-rf", "once"};
  const Session session(spec);
  for (const char* line : {"a", "b"}) EXPECT_EQ(describe_ending(session.run(line)), "exit 0");
}

TEST(Stream, CarriesLargeMessagesAndCutsInBothFramings) {
  const std::string large(3 << 20, 'x');
  const std::vector<std::uint32_t> cuts{1, 100'000};
  for (const Framing framing : {Framing::lines, Framing::content_length}) {
    const Session session({.command = {"cat"}, .stream = framing});
    const Reply reply = session.worker->run({.bytes = large, .cuts = cuts, .timeout = Seconds(60), .baseline = "1"});
    EXPECT_TRUE(reply.output == large + (framing == Framing::lines ? "\n" : ""));
  }
}

TEST(Stream, EndlessOutputIsAFlood) {
  const Session session({.command = {"cat", "/dev/zero"}, .max_bytes = 1 << 20, .stream = Framing::lines});
  EXPECT_EQ(session.run("1").ending, Ending::flooded);
}

TEST(Stream, RepliesToInitAreSkippedAfterEveryStart) {
  const RunFolder folder;
  Spec spec = echo_except("login) user=ann;; who) echo $user;;");
  spec.init = folder.path_of("init");
  write_file(spec.init, "hello\r\nlogin\n\nagain");
  const Session session(spec);
  EXPECT_EQ(session.run("who").output, "ann\n");
  session.worker->refresh();
  EXPECT_EQ(session.run("who").output, "ann\n");
}

TEST(Stream, JsonRpcLogsAreNotReplies) {
  const RunFolder folder;
  Spec spec = echo_except(R"(*'"id"'*) echo '{"jsonrpc":"2.0","method":"log"}'; echo $((n += 1));; *ready*) ;;)");
  spec.init = folder.path_of("init");
  const std::string call = R"({"jsonrpc":"2.0","id":1,"method":"m"})";
  write_file(spec.init, call + "\n" + R"({"jsonrpc":"2.0","method":"ready"})");
  EXPECT_EQ(Session(spec).worker->run({.bytes = call}).output, "2\n");
  spec.command = {"sh", "-c", "echo broken >&2; exit 4"};
  EXPECT_TRUE(holds(refusal(spec), "exit 4: broken"));
}

TEST(Unframer, FindsTheSameMessagesWhereverTheBytesAreCut) {
  const std::string bytes = "Content-Type: a\r\ncontent-length: 3\r\n\r\n1\n2Content-Length: 0\r\n\r\nno header\n";
  for (std::size_t cut = 0; cut <= bytes.size(); ++cut) {
    Unframer unframer(Framing::content_length);
    std::string buffer;
    std::vector<std::string> messages;
    for (const std::string& piece : {bytes.substr(0, cut), bytes.substr(cut)}) {
      buffer += piece;
      while (const auto message = unframer.take(buffer)) messages.push_back(*message);
    }
    EXPECT_EQ(messages, (std::vector<std::string>{"1\n2", "", "no header\n"})) << cut;
  }
}

}  // namespace
}  // namespace jostle::target

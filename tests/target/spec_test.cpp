#include <filesystem>
#include <stdexcept>

#include "base/file.hpp"
#include "target/function/function.hpp"
#include "target/header.hpp"
#include "target/process/run_folder.hpp"
#include "target/session.hpp"

namespace jostle::target {
namespace {

using Words = std::vector<std::string>;

TEST(Spec, ContradictionsAreNamed) {
  EXPECT_TRUE(holds(refusal({}), "no program"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .url = "http://localhost"}), "either --url or"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .start = {"serve"}}), "--start needs --url"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .headers = {"A: b"}}), "need --url"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .init = "hello"}), "--init needs --stream"));
  EXPECT_TRUE(holds(refusal({.command = {"cat", "{input}"}, .stream = Framing::lines}), "cannot be used"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .output_file = "out"}), "--cwd {dir}"));
  for (const char* name : {"../x", "/x", "a/../..", "a/", ".", "{dir}/x"}) {
    EXPECT_TRUE(holds(refusal({.command = {"cat", "{input}"}, .input_name = name}), "relative to")) << name;
  }
}

TEST(Spec, IsDescribedAsItsCommandLine) {
  EXPECT_EQ(describe({.command = {"jq", ".a | .b"}}), "jq '.a | .b'");
  EXPECT_EQ(describe({.command = {"cat"}, .stream = Framing::lines, .reset = {"rm", "db"}}),
            "--stream lines --reset 'rm db' -- cat");
  EXPECT_EQ(describe({.url = "http://localhost/", .headers = {"X-Key: secret"}}),
            "--url http://localhost/ --header 'X-Key: ${JOSTLE_HEADER_X_KEY}'");
}

TEST(Header, KeepsOnlyVariablesWhenStored) {
  EXPECT_EQ(storable_header("Authorization: Bearer ${TOKEN}"), "Authorization: Bearer ${TOKEN}");
  EXPECT_EQ(storable_header("Authorization: Bearer abc"), "Authorization: ${JOSTLE_HEADER_AUTHORIZATION}");
  EXPECT_EQ(storable_header("Cookie: ${A}; key=abc"), "Cookie: ${JOSTLE_HEADER_COOKIE}");
  EXPECT_FALSE(holds(error_of([] { storable_header("Bearer secret"); }), "secret"));
}

TEST(Header, NoPartOfAValueStaysInASavedCommand) {
  const Variable key("JOSTLE_TEST_KEY", "secret-key");
  const Words given{"Cookie: theme=dark; session=secret-cookie", "X-Key: id=7,key=${JOSTLE_TEST_KEY}",
                    "Accept: text/plain"};
  const Words command{"reset", "--session=secret-cookie", "--key=secret-key", "id=7,key=secret-key", "text/plain"};
  const Words saved = without_credentials(command, {.headers = given});
  EXPECT_EQ(saved, (Words{"reset", "--session={header:Cookie:session}", "--key={header:${JOSTLE_TEST_KEY}}",
                          "{header:X-Key}", "text/plain"}));

  const Variable cookie("JOSTLE_HEADER_COOKIE", "session=secret-cookie");
  const Variable whole("JOSTLE_HEADER_X_KEY", "id=7,key=secret-key");
  EXPECT_EQ(with_credentials(saved, Words{storable_header(given[0]), storable_header(given[1])}), command);
}

TEST(Header, NoVariableOfTheUrlStaysInASavedCommand) {
  const Variable key("JOSTLE_TEST_KEY", "secret-key");
  const Words command{"reset", "?key=secret-key"};
  const Spec spec{.url = "http://localhost/?key=${JOSTLE_TEST_KEY}", .start = command, .reset = command};
  EXPECT_FALSE(holds(describe(spec), "secret-key"));
  EXPECT_EQ(with_credentials(without_credentials(command, spec), {}), command);
}

TEST(Function, ExceptionsBecomeReplies) {
  const auto target = function_target([](std::string_view input) {
    if (input == "range") throw std::out_of_range("too far");
    if (input == "int") throw 7;
    return std::string(input);
  });
  const auto worker = target->open();
  EXPECT_EQ(target->traits().default_jobs, 1U);
  EXPECT_EQ(worker->run({"fine"}).output, "fine");
  const Reply reply = worker->run({"range"});
  EXPECT_EQ(reply.errors, "std::out_of_range: too far");
  EXPECT_EQ(describe_ending(reply), "threw std::out_of_range");
  EXPECT_EQ(describe_ending(worker->run({"int"})), "threw int");
}

TEST(Files, InputIsAFileAndNotOnStandardInput) {
  const Session session({.command = {"cat", "{input}", "-"}});
  EXPECT_EQ(session.run("{dir}").output, "{dir}");
  EXPECT_FALSE(session.target->traits().takes_cuts);
}

TEST(Files, TheFoldersPathIsMaskedInEveryForm) {
  const Session session({.command = {"sh", "-c", R"(pwd -P; basename "$PWD"; echo {input} >&2)"},
                         .cwd = "{dir}",
                         .input_name = "a/b.json"});
  const Reply reply = session.run("1");
  EXPECT_EQ(reply.output, "{dir}\njostle-dir\n");
  EXPECT_EQ(reply.errors, "{dir}/a/b.json\n");
}

TEST(Files, EachRunHasAFreshFolderThatIsRemoved) {
  const RunFolder notes;
  const Session session({.command = {"sh", "-c", R"(ls; mkdir sub; touch sub/x; chmod 500 sub; printf %s "$PWD" >"$0")",
                                     notes.path_of("path")},
                         .cwd = "{dir}"});
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(session.run("1").output, "input.json\n");
    EXPECT_FALSE(std::filesystem::exists(read_file(notes.path_of("path"))));
  }
}

TEST(Files, TheOutputFileReplacesStandardOutput) {
  const Session session(
      {.command = {"sh", "-c", "echo noise; sh"}, .cwd = "{dir}", .max_bytes = 9, .output_file = "o"});
  EXPECT_EQ(session.run("echo 1 >o").output, "1\n");
  EXPECT_EQ(session.run("echo 1234567890 >o").ending, Ending::flooded);
  EXPECT_TRUE(holds(session.run("true").errors, "did not write o"));
  EXPECT_TRUE(holds(session.run("mkfifo o").errors, "did not write o"));
}

TEST(Reset, RunsBeforeEveryCaseWithOneJob) {
  const RunFolder folder;
  const Session session(
      {.command = {"sh", "-c", "cat >>db; cat db"}, .cwd = folder.path(), .reset = {"rm", "-f", "db"}});
  EXPECT_EQ(session.run("a").output, "a");
  EXPECT_EQ(session.run("b").output, "b");
  EXPECT_EQ(session.target->traits().most_jobs, 1U);
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .reset = {"sh", "-c", "echo why >&2; exit 3"}}), "exit 3: why"));
}

}  // namespace
}  // namespace jostle::target

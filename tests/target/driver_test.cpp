// The end of the drivers' protocol that is in C++. tests/cli runs the drivers themselves.
#include <gmock/gmock.h>

#include <filesystem>

#include "base/file.hpp"
#include "target/driver/frame.hpp"
#include "target/driver/warm.hpp"
#include "target/session.hpp"

namespace jostle::target {
namespace {

using testing::ElementsAre;

/// "printed|bytes" for each frame.
std::vector<std::string> frames_of(std::string_view output, std::size_t piece) {
  FrameReader reader("MARK");
  std::vector<std::string> frames;
  std::string buffer;
  for (std::size_t at = 0; at < output.size(); at += piece) {
    buffer += output.substr(at, piece);
    while (const auto frame = reader.take(buffer)) frames.push_back(frame->printed + '|' + frame->bytes);
  }
  return frames;
}

TEST(Frames, AreFoundAmongWhatIsPrintedHoweverTheOutputIsCut) {
  const std::string output =
      "MARK ready 0 0\nno line breakMARK value 0 14\nMARK done 1 0\nMARK is a word\nMARK value 0 -1\nMARK text 0 2\nhi";
  for (std::size_t piece = 1; piece <= output.size(); ++piece) {
    EXPECT_THAT(frames_of(output, piece),
                ElementsAre("|", "no line break|MARK done 1 0\n", "MARK is a word\nMARK value 0 -1\n|hi"));
  }
}

TEST(Frames, CoverageKeepsConstantsAsTheirText) {
  const Coverage coverage =
      read_coverage(R"({"edges":[7,-1,9],"sites":[{"edge":7,"file":"a.py","lines":[3],"constants":["op",1.50]},4]})")
          .value_or(Coverage());
  EXPECT_THAT(coverage.edges, ElementsAre(7, 9));
  ASSERT_EQ(coverage.sites.size(), 1U);
  EXPECT_EQ(coverage.sites[0].file, "a.py");
  EXPECT_THAT(coverage.sites[0].lines, ElementsAre(3));
  EXPECT_THAT(coverage.sites[0].constants, ElementsAre(R"("op")", "1.50"));
  EXPECT_FALSE(read_coverage("[1"));
}

TEST(Callee, ItsLanguageComesFromTheExtensionTheInterpreterOrAnInstalledPackage) {
  const std::string folder = temporary_name(testing::TempDir() + "callee");
  make_folder(folder + "/node_modules/ajv");
  make_folder(folder + "/src");
  const auto interpreter_of = [](const Spec& spec) { return callee_of(spec).interpreter.front(); };
  EXPECT_EQ(interpreter_of({.call = "C:/work/shop.py:total"}), "python3");
  EXPECT_EQ(interpreter_of({.call = "shop.orders:total"}), "python3");
  EXPECT_EQ(interpreter_of({.call = "shop.mjs:total"}), "node");
  EXPECT_EQ(interpreter_of({.call = "@shop/orders:total"}), "node");
  EXPECT_EQ(interpreter_of({.cwd = folder + "/src", .call = "ajv:default"}), "node");
  EXPECT_EQ(callee_of({.cwd = folder, .call = "ajv:load", .interpreter = {"uv", "run", "python3.12"}}).language,
            Language::python);
  EXPECT_EQ(callee_of({.call = "ajv:load", .interpreter = {"nodejs"}}).language, Language::javascript);
  std::filesystem::remove_all(folder);
}

TEST(Callee, ContradictionsAreNamed) {
  for (const char* call : {"shop.py", "shop.py:", ":total"})
    EXPECT_TRUE(holds(refusal({.call = call}), "expected FILE:FUNCTION")) << call;
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .call = "a.py:f"}), "either --call or a command"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .pass = Pass::value}), "need --call"));
  EXPECT_TRUE(holds(refusal({.call = "a.py:f", .warm = true}), "cannot be used with"));
  EXPECT_TRUE(holds(refusal({.command = {"cat"}, .warm = true}), "--warm needs a Python script"));
}

TEST(Warm, TakesScriptsAndModulesButNoCodeFromTheCommandLine) {
  EXPECT_TRUE(can_be_warm({.command = {"python3", "a.py"}}));
  EXPECT_TRUE(can_be_warm({.command = {"env", "A=1", "/usr/bin/python3.11", "-I", "-W", "ignore", "-m", "json.tool"}}));
  EXPECT_TRUE(can_be_warm({.command = {"python", "-mjson.tool"}}));
  EXPECT_FALSE(can_be_warm({.command = {"python3", "-c", "print(1)"}}));
  EXPECT_FALSE(can_be_warm({.command = {"python3", "-"}}));
  EXPECT_FALSE(can_be_warm({.command = {"python3"}}));
  EXPECT_FALSE(can_be_warm({.command = {"node", "a.js"}}));
}

}  // namespace
}  // namespace jostle::target

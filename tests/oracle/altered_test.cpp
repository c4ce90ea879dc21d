#include "oracle/altered.hpp"

#include <gmock/gmock.h>

#include "oracle/judge.hpp"

namespace jostle::oracle {
namespace {

/// A program whose reply to the baseline has been learned.
class EchoingProgram {
 public:
  EchoingProgram(std::string input, std::string output, const compare::Rules& rules = {})
      : reader_(rules, {}, 1 << 20),
        baseline_{json::Input{std::move(input)}, target::Reply{.output = std::move(output)}} {
    baseline_.result = reader_.comparison().read(baseline_.reply.output);
    learn_echoes(baseline_, reader_);
  }

  const Baseline& baseline() const { return baseline_; }

  Verdict verdict(std::string input, target::Reply reply, Expectation expected = {.valid_output = true}) const {
    const Trial trial{json::Input{std::move(input)}, expected};
    const Verdict first = judge(reader_, baseline_, trial, {std::move(reply)});
    return first.failed() ? first : hint_in(reader_, baseline_, trial, first).value_or(first);
  }

  bool keeps(std::string input, std::string output) const {
    return !verdict(std::move(input), {.output = std::move(output)}, {.valid_output = true, .keeps = true}).failed();
  }

  /// For a case that gives a hint.
  std::optional<Trial> control(const std::string& input, std::string output) const {
    const Verdict hint = verdict(input, {.output = std::move(output)});
    EXPECT_EQ(hint.outcome, Outcome::altered) << input;
    return control_for(baseline_, {json::Input{input}, {.valid_output = true}}, hint);
  }

 private:
  Reader reader_;
  Baseline baseline_;
};

TEST(Altered, LearnsWhichValuesAreRepeated) {
  const EchoingProgram program("[7,8]", R"({"text":"got 8"})");
  EXPECT_FALSE(is_repeated(program.baseline(), 1));
  EXPECT_TRUE(is_repeated(program.baseline(), 2));
  EXPECT_EQ(EchoingProgram("[7]", "true").baseline().echoes, nullptr);
}

TEST(Altered, ShowsThePlaceBothValuesAndTheRule) {
  const EchoingProgram program(R"([{"id":7}])", R"({"saved":[7]})");
  const Verdict hint = program.verdict(R"([{"id":9007199254740993}])", {.output = R"({"saved":[9007199254740992]})"});
  EXPECT_EQ(hint.detail, "a number is rounded, as by a conversion to floating point");
  EXPECT_EQ(hint.mismatch.value().pointer, "/saved/0");
  EXPECT_EQ(hint.mismatch.value().before, "9007199254740993");
  EXPECT_EQ(hint.mismatch.value().after, "9007199254740992");
  EXPECT_EQ(hint.rule, "--keeps '/*/id'");
}

TEST(Altered, NeedsAValidCaseThatWasAccepted) {
  const EchoingProgram program("7", "[7]");
  EXPECT_EQ(program.verdict("128", {.output = "[-128]"}).outcome, Outcome::altered);
  EXPECT_NE(program.verdict("128", {.code = 1, .output = "[-128]"}).outcome, Outcome::altered);
  EXPECT_NE(program.verdict("128", {.output = "[-128]"}, {}).outcome, Outcome::altered);
}

TEST(Altered, GivesNoHintAboutOutputThatIsNotCompared) {
  const auto has_hint = [](const compare::Rules& rules) {
    return EchoingProgram("7", R"({"a":7,"b":1})", rules).verdict("128", {.output = R"({"a":-128,"b":1})"}).failed();
  };
  EXPECT_TRUE(has_hint({.select = "/a"}));
  EXPECT_FALSE(has_hint({.select = "/b"}));
  EXPECT_FALSE(has_hint({.ignore = {"/a"}}));
}

TEST(Altered, APlaceThatHasThePromisedValueByChanceIsNotShown) {
  const auto place = [](std::string usual, std::string output) {
    const EchoingProgram program(R"({"id":1234})", std::move(usual));
    const Verdict verdict =
        program.verdict(R"({"id":99})", {.output = std::move(output)}, {.valid_output = true, .keeps = true});
    return verdict.mismatch.value().pointer.value_or("none");
  };
  EXPECT_EQ(place(R"({"version":1234,"ref":1234})", R"({"version":1234})"), "/ref");
  EXPECT_EQ(place(R"({"version":1234,"id":1234})", R"({"version":1234,"id":1234})"), "/id");
  EXPECT_EQ(place(R"({"version":1234,"ref":1234})", R"({"version":1234,"ref":1234})"), "none");
  EXPECT_EQ(place(R"({"ref":1234})", R"({"ref":1234})"), "/ref");
}

TEST(Altered, APromisedValueMustComeBackWhole) {
  const EchoingProgram program(R"([7,"Ann",true])", R"([7,"Ann",true,0])");
  EXPECT_TRUE(program.keeps(R"([0,"Ann",true])", R"([0,"Ann",true,1])"));
  EXPECT_TRUE(program.keeps(R"([0.12345678901234567890,"Ann",true])", R"([0.12345678901234568,"Ann",true,0])"));
  EXPECT_TRUE(program.keeps(R"([1e400,"Ann",true])", R"([null,"Ann",true,0])"));
  EXPECT_FALSE(program.keeps(R"([1e400,"Ann",true])", R"([0,"Ann",true,0])"));
  EXPECT_TRUE(program.keeps(R"([7,"",true])", R"([7,"",true,0])"));
  EXPECT_TRUE(program.keeps(R"([7,"<",true])", R"([true,0,"&lt;",7])"));
  EXPECT_FALSE(program.keeps(R"([0,"Ann",true])", R"([1,"Ann",true,0])"));
  EXPECT_FALSE(program.keeps(R"([999,"Ann",true])", R"([100,"Ann",true,0])"));
  EXPECT_FALSE(program.keeps(R"([7,"Ann\n",true])", R"([7,"Ann",true,0])"));
  EXPECT_FALSE(program.keeps(R"([7,"",true])", "[7,true,0]"));
  EXPECT_FALSE(program.keeps(R"([7,"Ann",false])", R"([7,"Ann",true,0])"));
}

TEST(Altered, AControlTellsAMistakeFromWhatOnlyResemblesIt) {
  struct Row {
    const char *usual, *sent, *got, *control, *if_mistaken, *if_sound;
  };
  for (const Row& row : {Row{"7", "256", "0", "297", "41", "0"}, Row{"7", "0.5", "0", "6.75", "6", "7"},
                         Row{"7", "2147483647", "2147483648", "6", "6", "7"},
                         Row{"7", "4294967296", "null", "2147483647", "2147483647", "null"},
                         Row{R"("ab")", R"("aaaaaa")", R"("aaaa")", R"("bb")", R"("bb")", R"("ab")"},
                         Row{R"("ab")", R"("é")", R"("")", R"("7~\"/<1>")", R"("7~\"/<1>")", R"("7-1")"}}) {
    const EchoingProgram program(row.usual, row.usual);
    const Trial control = program.control(row.sent, row.got).value();
    EXPECT_EQ(control.input.bytes, row.control);
    EXPECT_TRUE(shows_echo(program.baseline(), control, {}, {.output = row.if_mistaken})) << row.sent;
    EXPECT_FALSE(shows_echo(program.baseline(), control, {}, {.output = row.if_sound})) << row.sent;
    EXPECT_FALSE(shows_echo(program.baseline(), control, {}, {.code = 1, .output = row.if_mistaken})) << row.sent;
  }
}

TEST(Altered, ALongNumberThatIsRoundedNeedsNoControl) {
  EXPECT_FALSE(EchoingProgram("7", "7").control("9007199254740993", "9007199254740992"));
}

}  // namespace
}  // namespace jostle::oracle

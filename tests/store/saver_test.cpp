#include "store/saver.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/file.hpp"
#include "store/saved.hpp"

namespace jostle::store {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Saving : public testing::Test {
 protected:
  Saving() { make_folder(suite); }
  ~Saving() override { fs::remove_all(suite); }

  Saver new_run(const std::string& program = "cat") const {
    return {suite, {.target = {.command = {program}}, .command = "probe"}};
  }

  finding::Finding with_input(const std::string& bytes) const {
    return {.id = id, .baseline = "0", .input = {bytes}, .verdict = {.outcome = oracle::Outcome::crashed}};
  }

  void whole_run(const finding::Finding& finding, const std::string& program = "cat") const {
    Saver run = new_run(program);
    run.save(finding);
    run.finish();
  }

  std::vector<std::string> inputs() const {
    std::vector<std::string> all;
    for (const Saved& saved : load_inputs(suite, id)) all.push_back(saved.finding.input.bytes);
    return all;
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> all;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(suite))
      all[entry.path().string()] = entry.is_regular_file() ? read_file(entry.path().string()) : "";
    return all;
  }

  std::string id = "0123abcd";
  std::string suite = temporary_name(testing::TempDir() + "suite");
  std::string folder = path_of(suite, id);
};

TEST_F(Saving, EachInputIsKeptOnceWithItsOwnSettings) {
  for (const std::string input : {"1", "2", "1", "1"}) whole_run(with_input(input), "program" + input);
  const std::vector<Saved> saved = load_inputs(suite, id);
  ASSERT_THAT(inputs(), ElementsAre("1", "2"));
  EXPECT_THAT(saved[0].setup.target.command, ElementsAre("program1"));
  EXPECT_THAT(saved[1].setup.target.command, ElementsAre("program2"));
  EXPECT_EQ(FindingFolder(folder).earlier().size(), 1);
}

TEST_F(Saving, AnotherBaselineOtherCutsOrEarlierMessagesMakeAnotherInput) {
  finding::Finding finding = with_input("12");
  whole_run(finding);
  finding.baseline = "3";
  whole_run(finding);
  finding.input.cuts = {1};
  whole_run(finding);
  write_file(folder + "/before-1.json", "4");
  whole_run(finding);
  EXPECT_EQ(inputs().size(), 4);
  EXPECT_FALSE(fs::exists(folder + "/before-1.json"));
}

TEST_F(Saving, BetterEvidenceReplacesOnlyTheRunsOwn) {
  whole_run(with_input("1"));
  Saver run = new_run();
  for (const char* input : {"1", "2", "3"}) run.save(with_input(input));
  run.finish();
  EXPECT_THAT(inputs(), ElementsAre("3", "1"));
}

TEST_F(Saving, AWithdrawnFindingLeavesTheFolderAsItWas) {
  for (const char* older : {"1", "2", "3"}) {
    const auto before = contents();
    for (const char* input : {"1", "2", "9"}) {
      Saver run = new_run("another");
      run.save(with_input(input));
      run.save(with_input("8"));
      run.withdraw(id);
      run.finish();
      EXPECT_EQ(contents(), before) << older << input;
    }
    whole_run(with_input(older));
    write_file(folder + "/NOTES.md", older);
  }
}

TEST_F(Saving, ARunWithdrawsNothingOfAnother) {
  for (const char* theirs : {"1", "2"}) {
    fs::remove_all(folder);
    Saver run = new_run();
    run.save(with_input("1"));
    whole_run(with_input(theirs), "another");
    run.withdraw(id);
    EXPECT_THAT(inputs(), ElementsAre(theirs));
  }
}

TEST_F(Saving, TwoRunsThatBothWithdrawLeaveNothing) {
  Saver one = new_run();
  Saver other = new_run();
  one.save(with_input("1"));
  other.save(with_input("2"));
  one.save(with_input("3"));
  EXPECT_THAT(inputs(), ElementsAre("3", "2"));
  other.withdraw(id);
  one.withdraw(id);
  EXPECT_THAT(contents(), IsEmpty());
}

TEST_F(Saving, AnEarlierInputThatTheUserEditedIsNotTakenForWhatItWas) {
  whole_run(with_input("1"));
  whole_run(with_input("2"));
  write_file(load_inputs(suite, id).back().files + "/input.json", "7");
  whole_run(with_input("1"));
  whole_run(with_input("3"));
  EXPECT_THAT(inputs(), UnorderedElementsAre("1", "2", "3", "7"));
}

TEST_F(Saving, NotesOnAnEarlierInputStayWhenItComesBack) {
  whole_run(with_input("1"));
  whole_run(with_input("2"));
  const std::string note = load_inputs(suite, id).back().files + "/NOTES.md";
  write_file(note, "mine");
  whole_run(with_input("1"));
  EXPECT_EQ(read_file(note), "mine");
  EXPECT_THAT(inputs(), ElementsAre("1", "2"));
}

TEST(OwnFiles, AreToldFromTheUsersByTheirWholeName) {
  for (const char* name : {"before-1.json", "before-20.json", "against-2.stderr"})
    EXPECT_TRUE(is_own_file(name)) << name;
  for (const char* name : {"before-fix.json", "before-.json", "before-01.json", "input.json.bak", "input.txt"})
    EXPECT_FALSE(is_own_file(name)) << name;
}

}  // namespace
}  // namespace jostle::store

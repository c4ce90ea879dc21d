#include <gtest/gtest.h>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compare/comparison.hpp"

namespace jostle::compare {
namespace {

std::string advice_for(const std::string& before, const std::string& after) {
  const Comparison comparison({});
  return joined(comparison.compare(comparison.read(before), comparison.read(after)).value().settled_by, " ");
}

struct Member {
  std::string name;
  std::string before;
  std::string after;
};

std::string advice_for(const Member& member) {
  const auto output = [&](const std::string& value) {
    return jostle::formatted(R"({{"ok":1,"{}":{}}})", member.name, value);
  };
  return advice_for(output(member.before), output(member.after));
}

TEST(IgnoreAdvice, NamesSizesHashesAndTimes) {
  for (const Member& member : std::vector<Member>{
           {"unpackedSize", "310", "298"},
           {"Content-Length", R"("12")", R"("14")"},
           {"integrity", R"("sha512-Ab+c==")", R"("sha512-Zy/x==")"},
           {"ETag", R"("W/\"1a-xyz\"")", R"("W/\"2b-abc\"")"},
           {"id", R"("0123456789abcdef0123456789abcdef")", R"("f123456789abcdef0123456789abcdef")"},
           {"Date", R"("Tue, 05 Mar 2024 10:00:59 GMT")", R"("Tue, 05 Mar 2024 10:01:00 GMT")"},
           {"seen", R"("2024-03-05T23:59:59.75Z")", R"("2024-03-06T00:00:01.5Z")"},
           {"created_at", "1709632800", "1709632801"},
           {"ts", "1709632800123", "1709632800456"},
           {"duration_ms", "0.25", "3"},
           {"elapsed", R"("12ms")", R"("1.5s")"},
       }) {
    EXPECT_EQ(advice_for(member), "--ignore /" + member.name);
  }
}

TEST(IgnoreAdvice, NeverNamesAResult) {
  for (const Member& member : std::vector<Member>{
           {"total", "310", "298"},
           {"length", "3", "2"},
           {"fontSize", "12", "1"},
           {"size", "310", "0"},
           {"size", R"("XL")", R"("L")"},
           {"hash", R"("9f86d081")", "null"},
           {"due", R"("2024-03-05T10:00:00Z")", R"("1970-01-01T00:00:00Z")"},
           {"due", R"("2024-03-05T10:00:00Z")", R"("2024-03-05T11:00:00Z")"},
           {"due", R"("2024-03-05T10:00:00Z")", R"("2024-03-05T10:00:00+02:00")"},
           {"id", "1709632800", "1709632801"},
           {"created_at", "1709632800", "1"},
           {"loan_duration", "12", "1"},
       }) {
    EXPECT_EQ(advice_for(member), "") << member.name << ' ' << member.after;
  }
}

TEST(IgnoreAdvice, HidesAllDifferencesOrNone) {
  const std::string before = R"([{"files":[{"size":1},{"size":2}],"shasum":"abcdef01","total":5}])";
  EXPECT_EQ(advice_for(before, R"([{"files":[{"size":3},{"size":4}],"shasum":"abcdef02","total":5}])"),
            "--ignore /*/files/*/size --ignore /*/shasum");
  EXPECT_EQ(advice_for(before, R"([{"files":[{"size":3},{"size":4}],"shasum":"abcdef02","total":6}])"), "");
}

TEST(IgnoreAdvice, LeavesSomethingToCompare) {
  EXPECT_EQ(advice_for(R"({"a":{"hash":"abcdef01"}})", R"({"a":{"hash":"abcdef02"}})"), "");
}

}  // namespace
}  // namespace jostle::compare

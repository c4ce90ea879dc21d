#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "recording.hpp"

namespace jostle::crash {
namespace {

// A row of released_signatures.txt is a recording, its case, how it was given to the first release's executable, and
// what that reported. The rows are never rewritten, so a recording that they name has to stay too.
TEST(FormerSignature, IsWhatTheFirstReleaseGaveWhereThatDiffers) {
  const std::string table = read_file(std::string(JOSTLE_RECORDINGS) + "/../released_signatures.txt");
  ASSERT_FALSE(table.empty());
  for (const std::string_view line : lines_of(table)) {
    const std::vector<std::string> row = split(line, "\t");
    const auto replies = recording(row.at(0));
    Reply reply = replies.at(row.at(1));
    if (row.at(2) == "log") reply = {Ending::answered, 500, "{}", reply.errors};
    const auto crash = (row.at(2) == "calibrated" ? calibrated(replies.at("malformed")) : Refusals({})).crash_in(reply);
    const std::string& released = row.at(3);
    if (released != "no crash") {
      ASSERT_TRUE(crash) << line;
    }
    if (!crash) continue;
    EXPECT_EQ(crash->former_signature, released == "no crash" || released == crash->signature() ? "" : released)
        << line;
    const bool must_stay = !row[0].starts_with("rust-library") && row[1] != "position" &&
                           released.find("ExceptionGroup") == std::string::npos && released != "HTTP 500";
    if (must_stay) {
      EXPECT_EQ(crash->former_signature, "") << line;
    }
  }
}

TEST(FormerSignature, OfARuntimeThatWasNotKnownIsTheUsersText) {
  const auto crash = Refusals({.crash_on = {"Uncaught"}}).crash_in(recording("deno").at("first"));
  ASSERT_TRUE(crash);
  EXPECT_EQ(crash->signature(), "TypeError in first:5:56");
  EXPECT_EQ(crash->former_signature, "--crash-on Uncaught");
}

}  // namespace
}  // namespace jostle::crash

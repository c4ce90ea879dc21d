#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/overview.hpp"

// What every format says about how much `fuzz` tried, and what came of it. Text from here is safe for a terminal.
namespace jostle::report {

/// Over all fixtures.
std::optional<finding::MutationCount> mutations_of(const finding::Report& report);
std::vector<finding::ReplyGroup> replies_of(const finding::Report& report);

/// "10 of 1028 single mutations tried, and 5 other cases", or nothing for a check that does not count them.
std::string mutations_text(const finding::Report& report);

/// "84 lines reached, 31 by the fixture alone", for the fixture that reached most. Nothing without coverage.
std::string reached_text(const finding::Report& report);

/// "only 10 of 1028 single mutations were tried", or nothing if at least half were.
std::string small_share_text(Reports reports);

struct ReplyRow {
  std::uint64_t count = 0;
  std::string kind;
  std::string text;
  std::string example;
};

/// The largest groups of replies, and one row for the rest. None for `probe`.
std::vector<ReplyRow> reply_rows(const finding::Report& report);

}  // namespace jostle::report

#pragma once

#include <algorithm>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

// What probe() and fuzz() return.
//
//     for (const jostle::Finding& finding : report.findings) save(finding.id + ".json", finding.input);
namespace jostle {

/// One cause of failure, confirmed and shrunk. The fields are those of the JSON report, but hold bytes, not paths.
struct Finding {
  std::string id{};
  std::string outcome{};  ///< Such as "changed" or "crashed".
  std::string family{};   ///< Of the spelling, or the mutagen.
  std::optional<std::string> input_pointer{};
  std::optional<std::string> output_pointer{};
  std::string baseline{};             ///< The program behaves on this,
  std::string input{};                ///< and not on this,
  std::vector<std::uint32_t> cuts{};  ///< delivered with a pause at each of these offsets.
  std::vector<std::string> before{};  ///< What the program has to be sent first, if it remembers anything.
  std::string rarity{};               ///< "everyday", "unusual" or "extreme". Empty for a flaky failure.
  std::string rule{};                 ///< For a hint, the flag that would make it a finding, such as "--keeps /id".
  bool fails = true;                  ///< False for a hint, and for a finding below the level of `fail_on`.
  std::string validity{};             ///< Of the input, with a schema: "valid", "invalid", "wrong-format" or "unclear".
};

/// The cases of fuzz() that got replies of one kind and wording.
struct ReplyGroup {
  std::uint64_t count = 0;
  std::string kind{};     ///< "accepted", "rejected", "crashed" or "hung".
  std::string text{};     ///< How the run ended and the line that names the error, with "..." where they differ.
  std::string example{};  ///< One of the cases, in words for people.
};

struct Report {
  std::vector<Finding> findings{};  ///< The commonest first. With `fail_on = "hint"`, also hints and flaky failures.
  bool tested = false;              ///< False if the program fails on the fixture, is unstable or ignores its input.
  std::uint64_t runs = 0;
  std::string text{};                 ///< As the command prints it, with the reason if it could not test.
  std::string json{};                 ///< As `--format json` prints it.
  std::vector<Finding> hints{};       ///< What looks wrong, but breaks no stated rule.
  std::vector<ReplyGroup> replies{};  ///< The largest group first.
  std::uint64_t mutations_tried = 0;  ///< Of the single mutations that fuzz() could have tried.
  std::uint64_t mutations_possible = 0;

  bool passed() const { return tested && std::ranges::none_of(findings, &Finding::fails); }
};

/// Writes the report's text. It fails only as the stream does.
std::ostream& operator<<(std::ostream& out, const Report& report);

}  // namespace jostle

#pragma once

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
};

struct Report {
  std::vector<Finding> findings{};  ///< Worst first.
  bool tested = false;              ///< False if the program fails on the fixture, is unstable or ignores its input.
  std::uint64_t runs = 0;
  std::string text{};  ///< As the command prints it, with the reason if it could not test.
  std::string json{};  ///< As `--format json` prints it.

  bool passed() const { return tested && findings.empty(); }
};

/// Writes the report's text. It fails only as the stream does.
std::ostream& operator<<(std::ostream& out, const Report& report);

}  // namespace jostle

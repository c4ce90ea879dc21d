#pragma once

#include <string>
#include <string_view>

#include "jostle/error.hpp"
#include "target/reply.hpp"

namespace jostle::engine {

/// One fixture cannot be tested with this program. The others may be.
class Untestable : public Error {
 public:
  /// The summary holds no value from the fixture or the program; the evidence may.
  explicit Untestable(const std::string& summary, const std::string& evidence = "")
      : Error(summary + evidence), summary_size_(summary.size()) {}

  std::string summary() const { return {what(), summary_size_}; }
  std::string evidence() const { return std::string(what()).substr(summary_size_); }

 private:
  std::size_t summary_size_;
};

/// What any run throws once the deadline is overdue.
class TimeOver : public Untestable {
 public:
  TimeOver() : Untestable("--max-time was over") {}
};

/// For the evidence of an Untestable, and safe to print: the start of a text, and the last lines that a program wrote,
/// each on a new line.
std::string shown_start(std::string_view bytes);
std::string shown_last_lines(const target::Reply& reply);

Untestable fails_as_it_is(const target::Reply& reply);

inline constexpr std::string_view state_advice = "if it keeps state, --reset can put that back before each case";

}  // namespace jostle::engine

#pragma once

#include <string>

#include "jostle/error.hpp"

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

}  // namespace jostle::engine

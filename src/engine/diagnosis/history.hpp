#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

#include "engine/case.hpp"
#include "target/programs.hpp"

namespace jostle::engine {

/// A case as it was explored.
struct Sent {
  CaseId id;                 ///< Without a source, it is the fixture as it is.
  std::uint64_t number = 0;  ///< In the order of exploring.
  Job job = 0;
  bool has_failed = false;
  bool has_crashed = false;
};

/// The latest cases that the program has outlived, any of which it may remember.
class History {
 public:
  History(const target::Traits& traits, unsigned jobs)
      : has_process_per_job_(traits.is_stream),
        capacity_(traits.is_long_lived() ? cases_for_a_process * (traits.is_stream ? jobs : 1) : cases_for_a_command) {}

  void remember(const Sent& sent) {
    if (cases_.size() == capacity_) cases_.pop_front();
    cases_.push_back(sent);
  }

  void forget(const CaseId& id) {
    std::erase_if(cases_, [&](const Sent& sent) { return sent.id == id; });
  }

  const std::deque<Sent>& cases() const { return cases_; }

  /// What the process that got a case had been sent before it, the earliest first.
  std::vector<Sent> before(const Sent& last) const {
    auto end = cases_.end();
    for (auto sent = cases_.begin(); sent != cases_.end(); ++sent) {
      if (sent->number == last.number) end = sent;
    }
    std::vector<Sent> earlier(cases_.begin(), end);
    if (has_process_per_job_) std::erase_if(earlier, [&](const Sent& sent) { return sent.job != last.job; });
    return earlier;
  }

  /// The cases that may have reached the same program just before this one, if there are several jobs: those with
  /// numbers near it, and the one that each job took last, since a job can fall far behind.
  std::vector<Sent> beside(const Sent& one, unsigned jobs) const {
    if (jobs == 1 || has_process_per_job_) return {};
    std::vector<const Sent*> last_taken(jobs);
    for (const Sent& sent : cases_) {
      if (sent.number < one.number && sent.job < jobs) last_taken[sent.job] = &sent;
    }
    std::vector<Sent> others;
    for (const Sent& sent : cases_) {
      const std::uint64_t distance = std::max(sent.number, one.number) - std::min(sent.number, one.number);
      const bool is_near = distance > 0 && distance <= std::uint64_t{reach_per_job} * jobs;
      if (is_near || (sent.job < jobs && last_taken[sent.job] == &sent)) others.push_back(sent);
    }
    return others;
  }

 private:
  static constexpr std::size_t cases_for_a_process = 8192;
  static constexpr std::size_t cases_for_a_command = 256;
  static constexpr unsigned reach_per_job = 4;

  bool has_process_per_job_;
  std::size_t capacity_;
  std::deque<Sent> cases_;
};

}  // namespace jostle::engine

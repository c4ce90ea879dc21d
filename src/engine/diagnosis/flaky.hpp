#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "engine/case.hpp"
#include "finding/ledger.hpp"

namespace jostle::engine {

/// Whether a crash that may have lost its trace among other requests is, as far as its status tells, the known one.
bool may_be_same_crash(const Verdict& unsure, const Verdict& known);

/// The failures that were seen and are blamed on nothing, each with what was being sent.
class FlakyList {
 public:
  explicit FlakyList(const finding::Ledger& ledger) : ledger_(&ledger) {}

  /// Of the same failures, only the first keeps its input.
  void add(const Baseline& baseline, Trial trial, Verdict verdict, unsigned reproduced = 1, unsigned attempts = 2);

  /// For one of the last things that a program was sent, any of which may be the cause. It keeps its input.
  void add_apart(const Baseline& baseline, Trial trial, Verdict verdict);

  bool shows(const Verdict& failure) const;

  /// Drops the failures that have found their cause after all.
  void forget(const Verdict& explained);

  /// For every crash, on whatever occasion it comes. Threads may call it at once.
  void note_crash(const Baseline& baseline, const Trial& trial, const Verdict& crash, bool was_alone);

  /// For a crash that has come again with a better log, and so with another signature.
  void forget_noted(const Verdict& crash) { crashes_.erase(crash.detail); }

  /// With the crashes that were noted and have neither a finding nor an entry. If there are findings, one that came
  /// beside other cases may be theirs with its log cut short, and is left out.
  std::vector<Finding> take();

 private:
  struct NotedCrash {
    Baseline baseline;
    Trial trial;
    Verdict verdict;
    bool was_alone;
  };

  void join_unsure_entries();

  const finding::Ledger* ledger_;
  std::vector<Finding> entries_;
  std::mutex noting_;
  std::map<std::string, NotedCrash, std::less<>> crashes_;  ///< The first with each signature.
};

}  // namespace jostle::engine

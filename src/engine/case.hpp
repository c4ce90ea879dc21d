#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "finding/finding.hpp"
#include "json/addition.hpp"
#include "json/edit.hpp"
#include "oracle/trial.hpp"
#include "oracle/verdict.hpp"

namespace jostle::engine {

using finding::Finding;
using oracle::Baseline;
using oracle::Expectation;
using oracle::Outcome;
using oracle::Trial;
using oracle::Verdict;

/// The number of one of the threads that run cases, from 0.
using Job = unsigned;

class Source;

/// A document that cases are made from, and what the program makes of it as it is.
struct Origin {
  const json::Document* document;
  Baseline baseline;
  bool agreement = false;      ///< There are several programs, and they agree on the fixture.
  bool is_single_use = false;  ///< A stream takes it only once, so each case needs a process of its own.

  // For one that jostle made from the fixture.
  const Origin* parent = nullptr;
  std::vector<json::Addition> additions;  ///< A finding keeps only those that it needs.
  std::string_view description;           ///< For notes: "the fixture with more members and elements".

  /// The fixture's token that one of this document's stands for.
  json::TokenId fixture_token(json::TokenId id) const {
    return parent == nullptr ? id : json::original_token(*parent->document, *document, additions, id);
  }
};

/// A case in a few bytes, from which its source can make it again. Only the source knows what the numbers mean.
struct CaseId {
  Source* source = nullptr;
  /// A bit for each spelling or mutation that it combines. Any of them alone make a case too.
  std::uint32_t parts = 1;
  std::uint32_t kind = 0;
  std::array<std::uint64_t, 2> numbers{};

  bool operator==(const CaseId&) const = default;

  static constexpr std::uint32_t all_of(std::size_t count) { return (1U << count) - 1; }

  CaseId with_parts(std::uint32_t chosen) const { return {source, chosen, kind, numbers}; }
  bool has_several_parts() const { return (parts & (parts - 1)) != 0; }

  /// The cases that have one part each.
  std::vector<CaseId> split() const {
    std::vector<CaseId> all;
    for (std::uint32_t rest = parts; rest != 0; rest &= rest - 1) all.push_back(with_parts(rest & -rest));
    return all;
  }

  /// Those items whose bits it has.
  template <typename Items>
  std::vector<typename Items::value_type> parts_among(const Items& items) const {
    std::vector<typename Items::value_type> chosen;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if ((parts >> i & 1) != 0) chosen.push_back(items[i]);
    }
    return chosen;
  }
};

/// The other messages that a case needs to fail.
struct Sequence {
  std::vector<json::Input> before;
  std::size_t baselines_after = 0;  ///< If there are any, the failure shows at the last of them.
};

/// A case in full, as only one that has failed is needed.
struct Case {
  CaseId id;
  const Origin* origin;
  json::Edits edits;
  Expectation expectation;
  std::string_view name;                     ///< Of its spelling or mutagen, if it has just one.
  std::shared_ptr<const Sequence> sequence;  ///< Only the engine sets it.

  Source& source() const { return *id.source; }
  Trial trial() const;

  /// Another form of this case, to be sent and watched as this one is.
  Case with_form(Case form) const {
    form.expectation.survival = expectation.survival;
    form.expectation.hint = expectation.hint;
    form.sequence = sequence;
    return form;
  }
};

inline Trial Case::trial() const {
  Trial own{json::render(*origin->document, edits), expectation};
  if (!sequence) return own;
  own.before = sequence->before;
  for (std::size_t i = 0; i < sequence->baselines_after; ++i) {
    own.before.push_back(std::exchange(own.input, origin->baseline.input));
    own.expectation = origin->baseline.again;
    own.expectation.survival = expectation.survival;
  }
  return own;
}

inline bool is_among(std::span<const Verdict> failures, const Verdict& failure) {
  return std::ranges::any_of(failures, [&](const Verdict& other) { return other.same_failure(failure); });
}

/// What an edit is about.
struct Site {
  json::TokenId token = json::root;
  std::uint32_t aspect = 0;  ///< For a source that has several kinds of edit at one token.

  auto operator<=>(const Site&) const = default;
};

/// What a failure would be put down to, if the case were as small as it gets.
struct Cause {
  std::string key;                   ///< Failures with one key are one finding. Its id hashes it, so it never changes.
  std::optional<Site> site;          ///< None for a text that was not made from the fixture.
  unsigned oddity = 0;               ///< Of two cases with as many edits, the less odd is the better evidence.
  bool is_one_place = true;          ///< Whether it is worth confirming as one more place of a known finding.
  bool needs_all_members = false;    ///< Whether --minimize must leave the document as it is.
  Rarity rarity = Rarity::everyday;  ///< Of the case. A commoner one is the better evidence.
  std::string former_key;            ///< What the first release had instead, if it had another.
};

}  // namespace jostle::engine

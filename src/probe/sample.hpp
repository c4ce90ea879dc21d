#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>

#include "engine/fixture.hpp"

namespace jostle::probing {

/// Of many fixtures, chooses those that are worth all the spellings: the ones that have a member, or at some member a
/// type or a kind of token, that no fixture which was probed before them has. It depends only on their order.
class Sample {
 public:
  /// The fixtures must outlive it.
  explicit Sample(std::span<const engine::FixtureSource> fixtures);

  /// Whether there are so many fixtures.
  bool may_leave_out() const;

  /// Whether the fixture with this number adds nothing, in which case it is counted for the note. Linear.
  bool leaves_out(std::size_t number, const json::Document& document);

  /// Lets a fixture that has been tested stand in for later ones.
  void add_probed(const json::Document& document);

  /// For the report, if any was left out.
  std::optional<std::string> note() const;

 private:
  std::span<const engine::FixtureSource> fixtures_;
  bool takes_all_named_;
  std::unordered_set<std::uint64_t> features_;
  std::uint64_t probed_ = 0;
  std::uint64_t left_out_ = 0;
};

}  // namespace jostle::probing

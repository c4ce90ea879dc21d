#pragma once

#include <optional>
#include <string>

#include "engine/fixture.hpp"
#include "engine/session.hpp"

namespace jostle::engine {

/// A fixture whose file has comments or trailing commas. Cases are made from its strict form and are compared with the
/// result for that form, so none is blamed for having lost them. This holds the program to the file as it is.
class CommentedFixture {
 public:
  /// Sends the file as it is.
  CommentedFixture(Session& session, const Fixture& fixture);

  /// Baselines::establish() for the strict form. What it throws says whether the comments matter.
  Baseline establish(bool is_compared);

  /// After the control: throws Untestable if the program has failed on the file, and notes another result.
  void compare_with(const Baseline& strict);

  /// Gives the fixture's findings the file as it is for their baseline, and that file with the edit for their input,
  /// where those fail alike.
  void restore_in_findings();

 private:
  Verdict judge_against(const Baseline& strict, target::Reply reply) const;
  void restore_in(Finding& finding);
  /// "a comment at 2:3", for the first thing in the file that is not JSON.
  std::string first_extra() const;
  [[noreturn]] void fail_as_written(std::string_view how, std::string_view without) const;

  Session* session_;
  const Fixture* fixture_;
  Baseline written_;
};

}  // namespace jostle::engine

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/diagnosis/history.hpp"
#include "engine/session.hpp"

namespace jostle::engine {

/// One step of a sequence.
struct Message {
  Sent sent;
  std::optional<Case> shrunk;  ///< In the place of the whole case.

  bool is_fixture() const { return sent.id.source == nullptr; }
};

using Messages = std::vector<Message>;

/// For a failure that does not come again by itself: finds the few messages that give it on a fresh process.
class SequenceSearch {
 public:
  /// The origin is the fixture's. All three must outlive it.
  SequenceSearch(Session& session, const Origin& origin, const Verdict& failure)
      : session_(&session), origin_(&origin), failure_(&failure) {}

  /// The failure comes at the last of them. Those are the fixture as it is that can be, and all but the last case are
  /// shrunk. None if the failure does not come, or not reliably. A single one has merely been seen to fail once more.
  Messages find(std::span<const Sent> earlier, const Sent& last);

  /// The last message that is not the fixture, as a case that brings the others with it. There must be one.
  Case blamed_case(const Messages& messages) const;

  Trial trial_of(const Messages& messages) const;

 private:
  const Origin& render(const Message& message, Trial& out) const;
  std::size_t count_until_failure(const Messages& messages);
  bool fails(const Messages& messages) { return count_until_failure(messages) > 0; }
  Messages first_failing(std::span<const Sent> earlier, const Sent& last);
  Messages with_fewest_cases(const Messages& messages);
  void shrink_earlier_cases(Messages& messages);
  bool is_reliable(const Messages& messages);

  Session* session_;
  const Origin* origin_;
  const Verdict* failure_;
};

}  // namespace jostle::engine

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
  /// The origin is the fixture's. It and the session must outlive the search.
  SequenceSearch(Session& session, const Origin& origin, Verdict failure)
      : session_(&session), origin_(&origin), failure_(std::move(failure)) {}

  /// Sends the case again, after more and more of the others. Returns the messages up to the failure, or none.
  Messages reproduce(const History& history, const Sent& last);

  /// For a crash whose log was unsure, this is the one that reproduce() has met in its place.
  const Verdict& failure() const { return failure_; }

  /// The fewest of those messages. They are the fixture as it is where they can be, and all but the last case are
  /// shrunk. None if the failure does not come reliably. A single one has merely been seen to fail once more.
  Messages reduce(Messages messages);

  /// The last message that is not the fixture, as a case that brings the others with it. There must be one.
  Case blamed_case(const Messages& messages) const;

  Trial trial_of(const Messages& messages) const;

 private:
  const Origin& render(const Message& message, Trial& out) const;
  void begin();
  std::size_t count_until_failure(const Messages& messages);
  bool fails(const Messages& messages) { return count_until_failure(messages) > 0; }
  Messages after_earlier(std::span<const Sent> earlier, const Message& failing);
  Messages after_each(std::span<const Sent> others, const Message& failing);
  Messages with_fewest_cases(const Messages& messages);
  void shrink_earlier_cases(Messages& messages);
  bool is_reliable(const Messages& messages);

  Session* session_;
  const Origin* origin_;
  Verdict failure_;
  Message failing_;  ///< The one that reproduce() was asked about.
};

}  // namespace jostle::engine

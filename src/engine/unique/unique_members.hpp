#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/unique/recent_replies.hpp"
#include "finding/setup.hpp"
#include "json/document.hpp"
#include "json/fresh_value.hpp"
#include "target/reply.hpp"

namespace jostle::engine {

/// Whether a server may be saying that it has one of the values already.
bool may_be_duplicate(const target::Reply& reply);

/// The members of which a server takes each value only once, such as a user's name. Every request gets fresh values
/// for them, and the reply gets the baseline's back, so that the rest of the engine sees a server without memory.
class UniqueMembers {
 public:
  using Send = std::function<target::Reply(std::string_view bytes)>;
  using Member = finding::UniqueMember;

  explicit UniqueMembers(const finding::Uniqueness& known = {});

  finding::Uniqueness known() const;

  /// Their patterns.
  std::vector<std::string> names() const;
  bool empty() const { return members_.empty(); }

  /// Whether the reply is like the one that the server was seen to give for a value that it has.
  bool is_duplicate(const target::Reply& reply) const;

  /// Whether it has both that reply's words and the status for a conflict, so that it can hardly mean anything else.
  bool is_surely_duplicate(const target::Reply& reply) const;

  /// Whether the case lacks one of the baseline's values, and so may get no fresh one for it.
  bool are_changed_in(std::string_view bytes, std::string_view baseline) const;

  /// Sends the case with fresh values wherever it still has enough of the baseline's, and with others if the server has
  /// those. Throws Error if it has most of them. Threads may call it at once.
  target::Reply send_fresh(std::string_view bytes, std::string_view baseline, const Send& send) const;

  /// Looks for the members whose fresh values get a baseline taken that was refused, and adds them. It returns whether
  /// there are any. `send` has to go through send_fresh().
  bool find(std::string_view baseline, const target::Reply& refusal, const Send& send);

 private:
  /// One value of a member.
  struct Site {
    const Member* member;
    std::string in_baseline;
    std::optional<json::Span> in_case;
    bool is_edited;

    std::optional<json::FreshValue> fresh_in(std::string_view bytes, std::uint64_t number) const;
  };
  /// How the server refuses a value that it has.
  struct Refusal {
    int status;
    std::set<std::string> words;  ///< Without those of the request.
  };

  std::vector<Site> sites_in(std::string_view bytes, std::string_view baseline) const;
  std::optional<target::Reply> failure_of_like_case(std::string_view bytes, std::string_view baseline,
                                                    const Send& send) const;
  std::optional<json::FreshValue> unmistakable_value(const Site& site, std::string_view bytes,
                                                     std::uint64_t number) const;
  target::Reply send_numbered(std::string_view bytes, std::span<const Site> sites, std::uint64_t first_number,
                              const Send& send) const;

  bool find_among(std::span<const Member> all, std::string_view baseline, const Send& send);
  static std::vector<Member> candidates(std::string_view baseline, const target::Reply& refusal);
  bool are_unique(std::vector<Member> members, std::string_view baseline, const Send& send);

  std::vector<Member> members_;
  std::optional<Refusal> duplicate_;
  mutable std::atomic<std::uint64_t> next_number_;
  mutable RecentReplies recent_;
};

}  // namespace jostle::engine

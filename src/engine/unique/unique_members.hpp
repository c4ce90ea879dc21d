#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/unique/fresh_value.hpp"
#include "target/reply.hpp"

namespace jostle::engine {

/// Whether a server may be saying that it has one of the values already.
bool may_be_duplicate(const target::Reply& reply);

/// The members of which a server takes each value only once, such as a user's name. Every request gets fresh values
/// for them, and the reply gets the baseline's back, so that the rest of the engine sees a server without memory.
class UniqueMembers {
 public:
  using Send = std::function<target::Reply(std::string_view bytes)>;

  UniqueMembers();

  /// Their patterns.
  std::vector<std::string> names() const;
  bool empty() const { return members_.empty(); }

  /// Sends the case with fresh values wherever it still has the baseline's. Threads may call it at once.
  target::Reply send_fresh(std::string_view bytes, std::string_view baseline, const Send& send) const;

  /// Looks for the members whose fresh values get a baseline taken that was refused, and adds them. It returns whether
  /// there are any. `send` has to go through send_fresh().
  bool find(std::string_view baseline, const target::Reply& refusal, const Send& send);

 private:
  struct Member {
    std::string shape;
    Form form;
  };

  static std::vector<Member> candidates(std::string_view baseline, const target::Reply& refusal);
  bool are_unique(std::vector<Member> members, std::string_view baseline, const Send& send);

  std::vector<Member> members_;
  mutable std::atomic<std::uint64_t> next_number_;
};

}  // namespace jostle::engine

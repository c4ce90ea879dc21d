#include "engine/unique/recent_replies.hpp"

#include <utility>

namespace jostle::engine {

void RecentReplies::add(const target::Reply& reply) {
  constexpr std::size_t most_bytes_of_a_reply = 16U << 10;
  std::string text = reply.output.substr(0, most_bytes_of_a_reply);
  for (const target::Reply& later : reply.later) text.append(later.output, 0, most_bytes_of_a_reply);
  const std::scoped_lock lock(mutex_);
  (reply.succeeded() ? success_ : refusal_) = std::move(text);
}

bool RecentReplies::contain(std::string_view text) const {
  const std::scoped_lock lock(mutex_);
  return success_.find(text) != std::string::npos || refusal_.find(text) != std::string::npos;
}

}  // namespace jostle::engine

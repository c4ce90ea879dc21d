#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "target/reply.hpp"

namespace jostle::engine {

/// What a server said in its last success and its last refusal. The mark of a fresh value is taken out of a reply
/// wherever it stands, so it must be none of this, as `ntr` is of `country`. Threads may share it.
class RecentReplies {
 public:
  void add(const target::Reply& reply);
  bool contain(std::string_view text) const;

 private:
  mutable std::mutex mutex_;
  std::string success_;
  std::string refusal_;
};

}  // namespace jostle::engine

#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "target/spec.hpp"
#include "target/stream/conversation.hpp"

namespace jostle::target {

/// How every conversation with one program starts: the launch, the messages of `--init` or of MCP's handshake, and the
/// replies to them, which must not be taken for a case's. Safe to share between threads.
class Opening {
 public:
  /// Reads the file.
  Opening(const Spec& spec, os::Launch launch);

  /// Throws Error if the program does not get through the messages.
  std::unique_ptr<Conversation> start(Seconds timeout);

 private:
  void send(Conversation& conversation, const std::string& message, os::Clock::time_point deadline) const;
  void skip_reply(Conversation& conversation, os::Clock::time_point deadline) const;
  [[noreturn]] void give_up(Conversation& conversation) const;
  std::size_t count_replies(Seconds timeout);

  os::Launch launch_;
  Framing framing_;
  bool is_mcp_;
  std::string path_;
  std::vector<std::string> messages_;
  bool is_rpc_ = false;
  std::mutex counting_;
  std::optional<std::size_t> replies_;
};

}  // namespace jostle::target

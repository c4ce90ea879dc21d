#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "os/process.hpp"
#include "target/reply.hpp"
#include "target/stream/framing.hpp"

namespace jostle::target {

/// One long-lived process, in terms of messages.
class Conversation {
 public:
  enum class Heard : std::uint8_t { message, nothing, end };

  Conversation(const os::Launch& launch, Framing framing);

  /// Begins a new exchange, and forgets standard error so far. `baseline` must stay alive until the next one. While
  /// it or the message last sent is a JSON-RPC call, the program's own logs and requests are passed over.
  void begin(std::string_view baseline);

  /// What was sent before must have been delivered.
  void send(std::string_view body, std::span<const std::uint32_t> cuts = {});
  void close_input() { process_.send({}); }
  bool delivered() const { return process_.delivered(); }

  /// Waits until it is, and returns false if the deadline or the program's end came first.
  bool deliver(os::Clock::time_point deadline);

  /// Messages come before the end. A deadline in the past looks once.
  Heard receive(os::Clock::time_point deadline);
  std::string take_message() { return std::move(message_); }

  bool has_ended() const { return ended_.has_value(); }
  bool has_unread() { return !buffer().empty(); }
  std::string& errors() { return ended_ ? ended_->errors : process_.errors(); }

  /// Kills the program, unless it has ended. The output is what was not received.
  Reply finish();

 private:
  std::string& buffer() { return ended_ ? ended_->output : process_.output(); }
  void pump(os::Clock::time_point deadline);
  bool is_unprompted(std::string_view message) const;

  Framing framing_;
  Unframer unframer_;
  std::string framed_;
  std::vector<std::uint32_t> cuts_;
  std::string_view sent_;
  std::string_view baseline_;
  std::string message_;
  os::Process process_;
  std::optional<Reply> ended_;
};

}  // namespace jostle::target

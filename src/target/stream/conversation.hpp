#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "os/process.hpp"
#include "target/reply.hpp"
#include "target/rpc.hpp"
#include "target/stream/framing.hpp"

namespace jostle::target {

/// One long-lived process, in terms of messages.
class Conversation {
 public:
  enum class Heard : std::uint8_t { message, nothing, end };

  /// With `is_only_rpc`, whatever else the program prints counts as its standard error.
  Conversation(const os::Launch& launch, Framing framing, bool is_only_rpc = false);

  /// Begins a new exchange, and forgets standard error so far. While `baseline` or the message last sent is a JSON-RPC
  /// call, the program's notifications are passed over. Its own calls get a response.
  void begin(std::string_view baseline);

  /// What was sent before must have been delivered.
  void send(std::string_view body, std::span<const std::uint32_t> cuts = {});
  void close_input() {
    is_closed_ = true;
    process_.send({});
  }
  bool delivered() const { return is_responding_ || process_.delivered(); }

  /// Waits until it is, and returns false if the deadline or the program's end came first.
  bool deliver(os::Clock::time_point deadline);

  /// Messages come before the end. A deadline in the past looks once.
  Heard receive(os::Clock::time_point deadline);
  const std::string& message() const { return message_; }
  std::string take_message() { return std::move(message_); }

  bool has_ended() const { return ended_.has_value(); }
  bool has_unread() { return !buffer().empty(); }
  std::string& errors() { return ended_ ? ended_->errors : process_.errors(); }

  /// Kills the program, unless it has ended. The output is what was not received.
  Reply finish();

 private:
  std::string& buffer() { return ended_ ? ended_->output : process_.output(); }
  void exchange_bytes(os::Clock::time_point deadline);
  void respond();
  bool is_unprompted(const RpcMessage& heard) const;

  Framing framing_;
  bool is_only_rpc_;
  Unframer unframer_;
  std::string framed_;
  std::vector<std::uint32_t> cuts_;
  std::string_view sent_;
  std::string baseline_;  ///< A copy, since the program is also listened to between requests.
  std::string message_;
  std::string responses_;       ///< Framed, and waiting for the pipe.
  std::string responding_;      ///< Those that are on their way.
  bool is_responding_ = false;  ///< The process is fed those, since our own message has been delivered.
  bool is_closed_ = false;
  os::Process process_;
  std::optional<Reply> ended_;
};

}  // namespace jostle::target

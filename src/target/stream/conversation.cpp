#include "target/stream/conversation.hpp"

#include <algorithm>
#include <utility>

#include "target/process/run.hpp"
#include "target/stream/responses.hpp"

namespace jostle::target {
namespace {

/// Nothing tells us when the pipe has taken our message.
constexpr Seconds delivery_check_interval(0.001);

}  // namespace

Conversation::Conversation(const os::Launch& launch, Framing framing, bool is_only_rpc)
    : framing_(framing), is_only_rpc_(is_only_rpc), unframer_(framing), process_(launch, {.then_close = false}) {}

void Conversation::begin(std::string_view baseline) {
  baseline_ = baseline;
  errors().clear();
}

void Conversation::send(std::string_view body, std::span<const std::uint32_t> cuts) {
  // A response that is cut short would run into this message.
  const os::Clock::time_point deadline = is_responding_ ? os::deadline_after(Seconds(1)) : os::Clock::time_point();
  while (is_responding_ && !ended_ && !process_.delivered() && os::Clock::now() < deadline)
    exchange_bytes(os::deadline_after(delivery_check_interval));
  if (ended_) return;
  is_responding_ = false;
  const std::size_t offset = frame(framing_, body, framed_);
  sent_ = std::string_view(framed_).substr(offset, body.size());
  cuts_.clear();
  for (const std::uint32_t cut : cuts) cuts_.push_back(static_cast<std::uint32_t>(cut + offset));
  process_.send({.bytes = framed_, .cuts = cuts_, .then_close = false});
}

bool Conversation::deliver(os::Clock::time_point deadline) {
  while (!ended_ && !delivered() && os::Clock::now() < deadline)
    exchange_bytes(os::deadline_after(delivery_check_interval));
  return delivered();
}

Conversation::Heard Conversation::receive(os::Clock::time_point deadline) {
  for (bool looked = false;; looked = true) {
    while (std::optional<std::string> message = unframer_.take(buffer())) {
      if (is_only_rpc_ && message->find(R"("jsonrpc")") == std::string::npos) {
        errors().append(*message).push_back('\n');
        continue;
      }
      const std::optional<RpcMessage> heard = read_rpc(*message);
      if (!heard || !is_unprompted(*heard)) {
        message_ = std::move(*message);
        return Heard::message;
      }
      if (!heard->is_call) continue;
      std::string framed;
      frame(framing_, response_to(*message, heard->method), framed);
      responses_ += framed;
      respond();
    }
    if (ended_) return Heard::end;
    if (looked && os::Clock::now() >= deadline) return Heard::nothing;
    exchange_bytes(deadline);
  }
}

Reply Conversation::finish() { return ended_ ? std::move(*ended_) : reply_of(process_.finish()); }

void Conversation::respond() {
  if (responses_.empty() || ended_ || is_closed_ || !process_.delivered()) return;
  responding_ = std::exchange(responses_, {});
  is_responding_ = true;
  process_.send({.bytes = responding_, .then_close = false});
}

void Conversation::exchange_bytes(os::Clock::time_point deadline) {
  respond();
  if (!responses_.empty() && !is_closed_) deadline = std::min(deadline, os::deadline_after(delivery_check_interval));
  const os::Process::Event event = process_.wait(deadline);
  if (event == os::Process::Event::exited || event == os::Process::Event::flooded) ended_ = reply_of(process_.finish());
}

bool Conversation::is_unprompted(const RpcMessage& heard) const {
  bool is_unrelated = false;
  for (const std::string_view ours : {sent_, std::string_view(baseline_)}) {
    const std::optional<RpcMessage> said = read_rpc(ours);
    if (said && said->method == heard.method) return false;  // A filter that echoes, such as jq.
    is_unrelated = is_unrelated || (said ? said->is_call || heard.is_call : is_owed_a_response(ours, ours));
  }
  return is_unrelated;
}

}  // namespace jostle::target

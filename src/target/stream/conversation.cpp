#include "target/stream/conversation.hpp"

#include "target/process/run.hpp"
#include "target/rpc.hpp"

namespace jostle::target {

Conversation::Conversation(const os::Launch& launch, Framing framing)
    : framing_(framing), unframer_(framing), process_(launch, {.then_close = false}) {}

void Conversation::begin(std::string_view baseline) {
  baseline_ = baseline;
  errors().clear();
}

void Conversation::send(std::string_view body, std::span<const std::uint32_t> cuts) {
  if (ended_) return;
  const std::size_t offset = frame(framing_, body, framed_);
  sent_ = std::string_view(framed_).substr(offset, body.size());
  cuts_.clear();
  for (const std::uint32_t cut : cuts) cuts_.push_back(static_cast<std::uint32_t>(cut + offset));
  process_.send({.bytes = framed_, .cuts = cuts_, .then_close = false});
}

bool Conversation::deliver(os::Clock::time_point deadline) {
  while (!ended_ && !delivered() && os::Clock::now() < deadline) pump(os::deadline_after(Seconds(0.001)));
  return delivered();
}

Conversation::Heard Conversation::receive(os::Clock::time_point deadline) {
  for (bool looked = false;; looked = true) {
    while (std::optional<std::string> message = unframer_.take(buffer())) {
      if (is_unprompted(*message)) continue;
      message_ = std::move(*message);
      return Heard::message;
    }
    if (ended_) return Heard::end;
    if (looked && os::Clock::now() >= deadline) return Heard::nothing;
    pump(deadline);
  }
}

Reply Conversation::finish() { return ended_ ? std::move(*ended_) : reply_of(process_.finish()); }

void Conversation::pump(os::Clock::time_point deadline) {
  const os::Process::Event event = process_.wait(deadline);
  if (event == os::Process::Event::exited || event == os::Process::Event::flooded) ended_ = reply_of(process_.finish());
}

bool Conversation::is_unprompted(std::string_view message) const {
  const std::optional<RpcMessage> heard = read_rpc(message);
  if (!heard) return false;
  bool awaits_response = false;
  for (const std::string_view ours : {sent_, baseline_}) {
    const std::optional<RpcMessage> said = read_rpc(ours);
    if (said && said->method == heard->method) return false;  // A filter that echoes, such as jq.
    awaits_response = awaits_response || (said && said->is_call);
  }
  return awaits_response;
}

}  // namespace jostle::target

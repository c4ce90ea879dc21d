#include "target/stream/opening.hpp"

#include <algorithm>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "target/mcp/messages.hpp"
#include "target/reset.hpp"
#include "target/rpc.hpp"

namespace jostle::target {
namespace {

using Heard = Conversation::Heard;

/// The file holds one message per line, one JSON document in any layout, or messages that are framed already.
std::vector<std::string> read_messages(const Spec& spec) {
  std::string text = read_file(spec.init, spec.max_bytes);
  drop_byte_order_mark(text);
  const bool framed = spec.stream == Framing::content_length && lower_case(text.substr(0, 8)) == "content-";
  const json::Parsed parsed = json::try_parse_file(text);
  if (parsed.document) {
    std::ranges::replace_if(text, [](char byte) { return byte == '\r' || byte == '\n'; }, ' ');
  } else if (parsed.error.fault == json::Fault::limit || has_wide_characters(text)) {
    // A message need not be JSON, but it must be UTF-8. The parser names the encoding.
    fail("--init {}", parsed.error.message(spec.init));
  }
  if (!framed) text += '\n';
  std::vector<std::string> messages;
  Unframer unframer(framed ? Framing::content_length : Framing::lines);
  while (const std::optional<std::string> message = unframer.take(text)) {
    if (!trimmed(*message).empty()) messages.emplace_back(trimmed(*message));
  }
  if (!text.empty()) fail("--init {}: the last message is shorter than its Content-Length", visible(spec.init));
  return messages;
}

std::vector<std::string> first_messages(const Spec& spec) {
  if (spec.script) return mcp_handshake();
  return spec.init.empty() ? std::vector<std::string>() : read_messages(spec);
}

bool is_rpc(const std::string& message) { return read_rpc(message).has_value(); }

bool is_call(const std::string& message) {
  const std::optional<RpcMessage> rpc = read_rpc(message);
  return rpc && rpc->is_call;
}

}  // namespace

Opening::Opening(const Spec& spec, os::Launch launch)
    : launch_(std::move(launch)),
      framing_(spec.stream),
      is_mcp_(spec.script != nullptr),
      path_(spec.init),
      messages_(first_messages(spec)),
      is_rpc_(!messages_.empty() && std::ranges::all_of(messages_, is_rpc)) {}

std::unique_ptr<Conversation> Opening::start(Seconds timeout) {
  const std::size_t replies = path_.empty() || is_rpc_ ? 0 : count_replies(timeout);
  const os::Clock::time_point deadline = os::deadline_after(setup_time(timeout));
  auto conversation = std::make_unique<Conversation>(launch_, framing_, is_mcp_);
  for (const std::string& message : messages_) {
    send(*conversation, message, deadline);
    if (is_rpc_ && is_call(message)) skip_reply(*conversation, deadline);
  }
  for (std::size_t i = 0; i < replies; ++i) skip_reply(*conversation, deadline);
  return conversation;
}

void Opening::send(Conversation& conversation, const std::string& message, os::Clock::time_point deadline) const {
  conversation.send(message);
  if (!conversation.deliver(deadline)) give_up(conversation);
}

void Opening::skip_reply(Conversation& conversation, os::Clock::time_point deadline) const {
  if (conversation.receive(deadline) != Heard::message) give_up(conversation);
}

void Opening::give_up(Conversation& conversation) const {
  if (is_mcp_ && !conversation.has_ended())
    fail("the program does not answer MCP's initialize; it has to be a server on stdio");
  if (is_mcp_)
    fail("the program ended before it answered MCP's initialize: {}", describe_failure(conversation.finish()));
  if (!conversation.has_ended()) fail("the program does not answer the messages of --init {}", visible(path_));
  fail("the program ended during --init {}: {}", visible(path_), describe_failure(conversation.finish()));
}

/// Outside JSON-RPC nothing says which messages are answered, so one process gets just these, and we count.
std::size_t Opening::count_replies(Seconds timeout) {
  const std::scoped_lock lock(counting_);
  if (replies_) return *replies_;
  const os::Clock::time_point deadline = os::deadline_after(timeout);
  Conversation conversation(launch_, framing_);
  for (const std::string& message : messages_) send(conversation, message, deadline);
  conversation.close_input();
  std::size_t count = 0;
  while (os::Clock::now() < deadline && conversation.receive(deadline) == Heard::message) ++count;
  return replies_.emplace(count);
}

}  // namespace jostle::target

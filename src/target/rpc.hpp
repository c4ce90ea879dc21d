#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "target/reply.hpp"

// The little that jostle needs to know of JSON-RPC 2.0, the protocol of language servers and MCP servers.
namespace jostle::target {

struct RpcMessage {
  std::string method;
  bool is_call = false;  ///< It has an id, and so is owed a reply. Otherwise it is a notification.
};

/// Nothing for a response, and for whatever is not JSON-RPC.
std::optional<RpcMessage> read_rpc(std::string_view bytes);

/// Whether no server may leave it unanswered: it is a well-formed call, or a batch of messages with one. What the
/// server is known to take shows in `answered`: batches, the type of `params`, odd ids and further members.
bool is_owed_a_response(std::string_view bytes, std::string_view answered);

/// Whether the message holds only responses to other calls than these. An error without an id may be to any call.
bool responds_to_others(std::string_view message, std::string_view calls);

/// Whether both hold calls, with the same ids in the same spelling.
bool have_same_ids(std::string_view calls, std::string_view others);

/// Whether it holds a response, alone or in a batch.
bool holds_response(std::string_view bytes);

/// Whether it holds responses, and each has an error or the result of a tool that has failed.
bool holds_only_errors(std::string_view bytes);

/// Whether it holds such a response that `usual` does not: one with another code, or to a call that succeeds there.
bool holds_new_error(std::string_view bytes, std::string_view usual);

/// With Ending::refused, it tells the refusal of an MCP server's tool from that of a function.
inline constexpr int code_of_tool_refusal = 1;
inline bool is_refusal_of_tool(const Reply& reply) {
  return reply.ending == Ending::refused && reply.code == code_of_tool_refusal;
}

struct InternalError {
  std::string message;
  std::string data;  ///< The text in it, where servers put a stack.
};

/// The first error with the code -32603, alone or in a batch, or failed tool whose text says that it is the server's
/// fault.
std::optional<InternalError> rpc_internal_error(std::string_view bytes);

}  // namespace jostle::target

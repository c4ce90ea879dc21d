#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The little that jostle needs to know of JSON-RPC 2.0, the protocol of language servers and MCP servers.
namespace jostle::target {

struct RpcMessage {
  std::string method;
  bool is_call = false;  ///< It has an id, and so is owed a reply. Otherwise it is a notification.
};

/// Nothing for a response, and for whatever is not JSON-RPC.
std::optional<RpcMessage> read_rpc(std::string_view bytes);

/// Whether no server may leave it unanswered: it is a well-formed call, or a batch of messages with one.
bool is_owed_a_response(std::string_view bytes);

/// How many responses, alone or in a batch, hold an error or the result of a tool that has failed.
std::size_t count_rpc_errors(std::string_view bytes);

struct InternalError {
  std::string message;
  std::string data;  ///< The text in it, where servers put a stack.
};

/// The first error with the code -32603, alone or in a batch.
std::optional<InternalError> rpc_internal_error(std::string_view bytes);

/// What a client without settings, folders or a user responds to a server's own call.
std::string response_to(std::string_view call);

}  // namespace jostle::target

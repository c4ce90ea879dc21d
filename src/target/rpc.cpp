#include "target/rpc.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::target {
namespace {

using json::Document;
using json::Kind;
using json::TokenId;

/// The document, if it may be JSON-RPC and has this text. This sees every reply, and most need no parsing.
std::optional<Document> rpc_with(std::string_view bytes, std::string_view text, bool allow_ambiguous = true) {
  if (bytes.find(text) == std::string_view::npos || bytes.find("jsonrpc") == std::string_view::npos)
    return std::nullopt;
  return json::try_parse(std::string(bytes), {.allow_ambiguous = allow_ambiguous}).document;
}

bool is_message(const Document& document, TokenId id) {
  return document.kind(id) == Kind::object && document.member(id, "jsonrpc");
}

std::vector<TokenId> messages_in(const std::optional<Document>& document) {
  if (!document) return {};
  std::vector<TokenId> messages{json::root};
  if (document->kind(json::root) == Kind::array) messages = document->children(json::root).to_vector();
  std::erase_if(messages, [&](TokenId id) { return !is_message(*document, id); });
  return messages;
}

std::optional<TokenId> member_of_kind(const Document& document, std::optional<TokenId> object, std::string_view name,
                                      Kind kind) {
  const auto member = object ? document.member(*object, name) : std::nullopt;
  return member && document.kind(*member) == kind ? member : std::nullopt;
}

std::optional<std::string> text_member(const Document& document, TokenId object, std::string_view name) {
  const auto member = member_of_kind(document, object, name, Kind::string);
  return member ? std::optional(json::unescape(document.content(*member))) : std::nullopt;
}

/// An id that MCP and LSP allow too: a string, or an integer of 32 bits.
bool has_plain_id(const Document& document, TokenId message) {
  if (member_of_kind(document, message, "id", Kind::string)) return true;
  const auto id = member_of_kind(document, message, "id", Kind::number);
  if (!id) return false;
  const json::Decimal number = json::to_decimal(document.text(*id));
  const std::int64_t zeros = json::small_exponent(number.exponent).value_or(-1);
  return number.is_zero() || (zeros >= 0 && std::ssize(number.digits) + zeros <= 9);
}

/// A server cannot be held to answer what it may not recognise as a call.
bool is_well_formed_call(const Document& document, TokenId message) {
  const bool has_params = member_of_kind(document, message, "params", Kind::object) ||
                          member_of_kind(document, message, "params", Kind::array);
  return text_member(document, message, "jsonrpc") == "2.0" && text_member(document, message, "method") &&
         has_plain_id(document, message) && document.children(message).to_vector().size() == (has_params ? 4U : 3U);
}

struct ClientResult {
  std::string_view method;
  std::string_view result;
};

/// From the specifications of LSP 3.17 and MCP.
constexpr auto client_results = std::to_array<ClientResult>({
    {"ping", "{}"},
    {"roots/list", R"({"roots":[]})"},
    {"elicitation/create", R"({"action":"decline"})"},
    {"client/registerCapability", "null"},
    {"client/unregisterCapability", "null"},
    {"window/showDocument", R"({"success":false})"},
    {"window/showMessageRequest", "null"},
    {"window/workDoneProgress/create", "null"},
    {"workspace/applyEdit", R"({"applied":false})"},
    {"workspace/workspaceFolders", "null"},
});

std::optional<std::string> client_result(const Document& call) {
  const std::string method = text_member(call, json::root, "method").value_or("");
  if (method == "workspace/configuration") {
    const auto items =
        member_of_kind(call, member_of_kind(call, json::root, "params", Kind::object), "items", Kind::array);
    const std::vector<std::string> unknown(items ? call.children(*items).to_vector().size() : 0, "null");
    return formatted("[{}]", joined(unknown, ","));
  }
  if (method.starts_with("workspace/") && method.ends_with("/refresh")) return "null";
  const auto* const row = std::ranges::find(client_results, method, &ClientResult::method);
  return row != client_results.end() ? std::optional<std::string>(row->result) : std::nullopt;
}

}  // namespace

std::optional<RpcMessage> read_rpc(std::string_view bytes) {
  const auto document = rpc_with(bytes, "method");
  if (!document || !is_message(*document, json::root)) return std::nullopt;
  std::optional<std::string> method = text_member(*document, json::root, "method");
  if (!method) return std::nullopt;
  return RpcMessage{std::move(*method), document->member(json::root, "id").has_value()};
}

bool is_owed_a_response(std::string_view bytes) {
  const auto document = rpc_with(bytes, "method", false);
  return document && std::ranges::any_of(messages_in(document),
                                         [&](TokenId message) { return is_well_formed_call(*document, message); });
}

std::size_t count_rpc_errors(std::string_view bytes) {
  const auto document = rpc_with(bytes, "rror");
  if (!document) return 0;
  return static_cast<std::size_t>(std::ranges::count_if(messages_in(document), [&](TokenId message) {
    const auto result = member_of_kind(*document, message, "result", Kind::object);
    const auto is_error = member_of_kind(*document, result, "isError", Kind::boolean);
    return member_of_kind(*document, message, "error", Kind::object) ||
           (is_error && document->text(*is_error) == "true");
  }));
}

std::optional<InternalError> rpc_internal_error(std::string_view bytes) {
  const auto document = rpc_with(bytes, "-32603");
  if (!document) return std::nullopt;
  for (const TokenId message : messages_in(document)) {
    const auto error = member_of_kind(*document, message, "error", Kind::object);
    const auto code = member_of_kind(*document, error, "code", Kind::number);
    if (!error || !code || document->text(*code) != "-32603") continue;
    InternalError found{text_member(*document, *error, "message").value_or("")};
    const std::optional<TokenId> data = document->member(*error, "data");
    for (TokenId id = data.value_or(0); data && id < (*document)[*data].next; ++id) {
      if (document->kind(id) == Kind::string) found.data += json::unescape(document->content(id)) + '\n';
    }
    return found;
  }
  return std::nullopt;
}

std::string response_to(std::string_view call) {
  const Document document = json::parse(std::string(call), "the program's call", {.allow_ambiguous = true});
  const std::optional<TokenId> id = document.member(json::root, "id");
  const std::optional<std::string> result = client_result(document);
  return formatted(R"({{"jsonrpc":"2.0","id":{},{}}})",
                   id && !document[*id].is_container() ? document.text(*id) : "null",
                   result ? "\"result\":" + *result : R"("error":{"code":-32601,"message":"Method not found"})");
}

}  // namespace jostle::target

#include "target/rpc.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "json/compare.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::target {
namespace {

using json::Document;
using json::Kind;
using json::TokenId;

/// What `error` and `isError` have in common.
constexpr std::string_view mark_of_errors = "rror";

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

std::optional<json::Value> id_of(const Document& document, TokenId message) {
  const std::optional<TokenId> id = document.member(message, "id");
  return id && document.kind(*id) != Kind::null ? std::optional(json::Value{&document, *id}) : std::nullopt;
}

bool are_same(const std::optional<json::Value>& id, const std::optional<json::Value>& other) {
  return id && other && !json::first_difference(*id, *other);
}

/// Whether one of the document's messages has this id.
bool has_id(const std::optional<Document>& document, const std::optional<json::Value>& id) {
  return document && std::ranges::any_of(messages_in(document),
                                         [&](TokenId message) { return are_same(id_of(*document, message), id); });
}

/// The names of its members that JSON-RPC does not define.
std::set<std::string> further_members(const Document& document, TokenId message) {
  std::set<std::string> names;
  for (const TokenId member : document.children(message)) names.insert(json::unescape(document.content(member - 1)));
  for (const char* name : {"jsonrpc", "id", "method", "params"}) names.erase(name);
  return names;
}

/// Of the type that the answered calls have. Otherwise an object, since MCP allows nothing else.
bool has_usual_params(const Document& document, TokenId message, const std::optional<Document>& answered) {
  const std::optional<TokenId> params = document.member(message, "params");
  if (!params) return true;
  std::set<Kind> usual;
  for (const TokenId other : messages_in(answered)) {
    if (const auto known = answered ? answered->member(other, "params") : std::nullopt)
      usual.insert(answered->kind(*known));
  }
  if (usual.empty()) usual.insert(Kind::object);
  return document[*params].is_container() && usual.contains(document.kind(*params));
}

bool is_batch(const std::optional<Document>& document) { return document && document->kind(json::root) == Kind::array; }

/// A server cannot be held to answer what it may not recognise as a call.
bool is_well_formed_call(const Document& document, TokenId message, const std::optional<Document>& answered) {
  const std::set<std::string> further = further_members(document, message);
  const auto has_them_too = [&](TokenId other) { return answered && further_members(*answered, other) == further; };
  return text_member(document, message, "jsonrpc") == "2.0" && text_member(document, message, "method") &&
         has_usual_params(document, message, answered) &&
         (has_plain_id(document, message) || has_id(answered, id_of(document, message))) &&
         (further.empty() || std::ranges::any_of(messages_in(answered), has_them_too));
}

struct Response {
  std::optional<json::Value> id;
  std::optional<std::string_view> error;  ///< Its code as it is spelt, or for a tool that has failed `isError`.
};

/// They point into the document.
std::vector<Response> responses_in(const std::optional<Document>& document) {
  if (!document) return {};
  std::vector<Response> responses;
  for (const TokenId message : messages_in(document)) {
    const auto error = member_of_kind(*document, message, "error", Kind::object);
    if (!error && !document->member(message, "result")) continue;
    const auto code = member_of_kind(*document, error, "code", Kind::number);
    const auto result = member_of_kind(*document, message, "result", Kind::object);
    const auto is_error = member_of_kind(*document, result, "isError", Kind::boolean);
    Response& response = responses.emplace_back(Response{id_of(*document, message)});
    if (is_error && document->text(*is_error) == "true") response.error = "isError";
    if (error) response.error = code ? document->text(*code) : "";
  }
  return responses;
}

std::vector<std::string> spelt_ids(std::string_view calls) {
  const auto document = rpc_with(calls, "method");
  if (!document) return {};
  std::vector<std::string> ids;
  for (const TokenId message : messages_in(document)) {
    if (const auto id = id_of(*document, message)) ids.emplace_back(document->text(id->id));
  }
  return ids;
}

/// The official MCP libraries turn these into the results of a failed tool.
constexpr auto starts_of_server_faults = std::to_array<std::string_view>(
    {"MCP error -32603: ", "MCP error -32602: Output validation error", "Output validation error"});

std::optional<InternalError> failure_of_tool_itself(std::string_view bytes) {
  const auto document = rpc_with(bytes, "isError");
  if (!document || !holds_only_errors(bytes)) return std::nullopt;
  const auto id = json::resolve(*document, {"result", "content", "0", "text"});
  const std::string text = id && document->kind(*id) == Kind::string ? json::unescape(document->content(*id)) : "";
  const auto starts = [&](std::string_view start) { return text.starts_with(start); };
  return std::ranges::any_of(starts_of_server_faults, starts) ? std::optional(InternalError{text}) : std::nullopt;
}

}  // namespace

std::optional<RpcMessage> read_rpc(std::string_view bytes) {
  const auto document = rpc_with(bytes, "method");
  if (!document || !is_message(*document, json::root)) return std::nullopt;
  std::optional<std::string> method = text_member(*document, json::root, "method");
  if (!method) return std::nullopt;
  return RpcMessage{std::move(*method), document->member(json::root, "id").has_value()};
}

bool is_owed_a_response(std::string_view bytes, std::string_view answered) {
  const auto document = rpc_with(bytes, "method", false);
  if (!document) return false;
  const auto known = rpc_with(answered, "method");
  // LSP and MCP have no batches.
  if (is_batch(document) && !is_batch(known)) return false;
  return std::ranges::any_of(messages_in(document),
                             [&](TokenId message) { return is_well_formed_call(*document, message, known); });
}

bool responds_to_others(std::string_view message, std::string_view calls) {
  const auto document = rpc_with(message, "");
  const std::vector<Response> responses = responses_in(document);
  if (responses.empty()) return false;
  const auto sent = rpc_with(calls, "method");
  return std::ranges::none_of(responses, [&](const Response& response) {
    return response.id ? has_id(sent, response.id) : response.error.has_value();
  });
}

bool have_same_ids(std::string_view calls, std::string_view others) {
  const std::vector<std::string> ids = spelt_ids(calls);
  return !ids.empty() && ids == spelt_ids(others);
}

bool holds_response(std::string_view bytes) { return !responses_in(rpc_with(bytes, "")).empty(); }

bool holds_only_errors(std::string_view bytes) {
  const auto document = rpc_with(bytes, mark_of_errors);
  const std::vector<Response> responses = responses_in(document);
  return !responses.empty() &&
         std::ranges::all_of(responses, [](const Response& one) { return one.error.has_value(); });
}

bool holds_new_error(std::string_view bytes, std::string_view usual) {
  const auto document = rpc_with(bytes, mark_of_errors);
  if (!document) return false;
  const auto usual_document = rpc_with(usual, mark_of_errors);
  std::vector<Response> unmatched = responses_in(usual_document);
  for (const Response& response : responses_in(document)) {
    if (!response.error) continue;
    // A case may have changed the id of a call that is refused anyway.
    const bool is_id_new = !has_id(usual_document, response.id);
    const auto same = std::ranges::find_if(unmatched, [&](const Response& known) {
      return known.error == response.error && (is_id_new || are_same(known.id, response.id));
    });
    if (same == unmatched.end()) return true;
    unmatched.erase(same);
  }
  return false;
}

std::optional<InternalError> rpc_internal_error(std::string_view bytes) {
  if (std::optional<InternalError> error = failure_of_tool_itself(bytes)) return error;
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

}  // namespace jostle::target

#include "target/mcp/messages.hpp"

#include "base/format.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::target {
namespace {

std::optional<json::Document> parsed_response(std::string_view response) {
  return json::try_parse(std::string(response), {.allow_ambiguous = true}).document;
}

std::optional<json::TokenId> value_of_kind(const json::Document& document, const json::Pointer& place,
                                           json::Kind kind) {
  const std::optional<json::TokenId> id = json::resolve(document, place);
  return id && document.kind(*id) == kind ? id : std::nullopt;
}

}  // namespace

std::vector<std::string> mcp_handshake() {
  // A server that lacks this revision answers with its own, and tools are called alike in all.
  return {R"({"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},)"
          R"("clientInfo":{"name":"jostle","version":")" JOSTLE_VERSION R"("}}})",
          R"({"jsonrpc":"2.0","method":"notifications/initialized"})"};
}

std::string tools_request(std::string_view cursor) {
  return formatted(R"({{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{{{}{}}}}})",
                   cursor.empty() ? "" : R"("cursor":)", cursor);
}

std::string tool_call(std::string_view tool, std::string_view arguments) {
  return formatted(R"({{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":{},"arguments":{}}}}})",
                   json::quote(tool), arguments);
}

std::optional<std::string> tool_result(std::string_view response) {
  const std::optional<json::Document> document = parsed_response(response);
  const auto result = document ? value_of_kind(*document, {"result"}, json::Kind::object) : std::nullopt;
  if (!document || !result) return std::nullopt;
  if (const auto failed = document->member(*result, "isError"); failed && document->text(*failed) == "true")
    return std::nullopt;
  if (const auto structured = value_of_kind(*document, {"result", "structuredContent"}, json::Kind::object))
    return std::string(document->text(*structured));
  const auto text = value_of_kind(*document, {"result", "content", "0", "text"}, json::Kind::string);
  if (text && !json::resolve(*document, {"result", "content", "1"})) {
    const std::optional<json::Document> inner = json::try_parse(json::unescape(document->content(*text))).document;
    if (inner && (*inner)[json::root].is_container()) return std::string(inner->source());
  }
  return std::string(document->text(document->member(*result, "content").value_or(*result)));
}

std::string tool_refusal(std::string_view response) {
  const std::optional<json::Document> document = parsed_response(response);
  if (!document) return std::string(response);
  auto text = value_of_kind(*document, {"error", "message"}, json::Kind::string);
  if (!text) text = value_of_kind(*document, {"result", "content", "0", "text"}, json::Kind::string);
  return text ? json::unescape(document->content(*text)) : std::string(response);
}

}  // namespace jostle::target

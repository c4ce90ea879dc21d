#include "target/stream/responses.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"

namespace jostle::target {
namespace {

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

std::optional<std::string> client_result(const json::Document& call, std::string_view method) {
  if (method == "workspace/configuration") {
    const std::optional<json::TokenId> items = json::resolve(call, {"params", "items"});
    const bool is_list = items && call.kind(*items) == json::Kind::array;
    const std::vector<std::string> unknown(is_list ? call.children(*items).to_vector().size() : 0, "null");
    return formatted("[{}]", joined(unknown, ","));
  }
  if (method.starts_with("workspace/") && method.ends_with("/refresh")) return "null";
  const auto* const row = std::ranges::find(client_results, method, &ClientResult::method);
  return row != client_results.end() ? std::optional<std::string>(row->result) : std::nullopt;
}

}  // namespace

std::string response_to(std::string_view call, std::string_view method) {
  const json::Document document = json::parse(std::string(call), "the program's call", {.allow_ambiguous = true});
  const std::optional<json::TokenId> id = document.member(json::root, "id");
  const std::optional<std::string> result = client_result(document, method);
  return formatted(R"({{"jsonrpc":"2.0","id":{},{}}})",
                   id && !document[*id].is_container() ? document.text(*id) : "null",
                   result ? "\"result\":" + *result : R"("error":{"code":-32601,"message":"Method not found"})");
}

}  // namespace jostle::target

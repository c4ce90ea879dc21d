#include "service/mcp/tools.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/compile.hpp"
#include "target/mcp/mcp.hpp"

namespace jostle::service {
namespace {

Tool tool_at(const json::Document& page, json::TokenId id) {
  const auto member = [&](std::optional<json::TokenId> object, std::string_view name, json::Kind kind) {
    const auto value = object && page.kind(*object) == json::Kind::object ? page.member(*object, name) : std::nullopt;
    return value && page.kind(*value) == kind ? value : std::nullopt;
  };
  const auto name = member(id, "name", json::Kind::string);
  if (!name || page.content(*name).empty())
    fail("the server lists a tool without a name: {}", visible(excerpt(page.text(id), 0, 200)));
  const auto input = member(id, "inputSchema", json::Kind::object);
  const auto output = member(id, "outputSchema", json::Kind::object);
  const auto says = [&](std::string_view hint) {
    const auto value = member(member(id, "annotations", json::Kind::object), hint, json::Kind::boolean);
    return value && page.text(*value) == "true";
  };
  return {.name = json::unescape(page.content(*name)),
          .input_schema = std::string(input ? page.text(*input) : R"({"type":"object"})"),
          .output_schema = std::string(output ? page.text(*output) : ""),
          .is_read_only = says("readOnlyHint"),
          .is_destructive = says("destructiveHint") && !says("readOnlyHint"),
          .is_idempotent = says("idempotentHint"),
          .is_open_world = says("openWorldHint")};
}

/// For Zod 3, the TypeScript SDK forbids further members in every object, though the server only drops them. It is
/// known by its draft.
void allow_further_members(schema::Schema& input) {
  const json::Document& source = input.files.front()->document;
  const std::optional<json::TokenId> draft = source.member(json::root, "$schema");
  if (!draft || source.text(*draft) != R"("http://json-schema.org/draft-07/schema#")") return;
  for (schema::Node& node : input.nodes) {
    if (node.additional_properties && input[*node.additional_properties].is_false) node.additional_properties.reset();
  }
}

std::string annotations_of(const Tool& tool) {
  std::vector<std::string> words;
  if (tool.is_read_only) words.emplace_back("read-only");
  if (tool.is_destructive) words.emplace_back("destructive");
  if (tool.is_idempotent) words.emplace_back("idempotent");
  if (tool.is_open_world) words.emplace_back("open-world");
  return words.empty() ? "-" : joined(words, ", ");
}

}  // namespace

schema::Choice Tool::schemas() const {
  schema::Schema input = schema::compile(input_schema);
  allow_further_members(input);
  schema::Choice choice{.input = std::make_shared<const schema::Schema>(std::move(input))};
  if (!output_schema.empty()) choice.output = std::make_shared<const schema::Schema>(schema::compile(output_schema));
  return choice;
}

std::vector<Tool> list_tools(const finding::Setup& setup, const os::Stop* stop) {
  std::vector<Tool> tools;
  std::set<std::string> names;
  for (const json::Document& page : target::tool_pages(setup.target, setup.timeout, stop)) {
    for (const json::TokenId id : page.children(json::resolve(page, {"result", "tools"}).value_or(json::root))) {
      const Tool& tool = tools.emplace_back(tool_at(page, id));
      if (!names.insert(tool.name).second) fail("the server lists the tool {} twice", visible(tool.name));
    }
  }
  if (tools.empty()) fail("the server has no tool");
  return tools;
}

bool is_withheld(const Tool& tool, const Selection& selection) {
  return (tool.is_destructive || tool.is_open_world) && !selection.names_in_full(tool.name);
}

std::vector<std::string> tool_names(std::span<const Tool> tools) {
  std::vector<std::string> names;
  names.reserve(tools.size());
  for (const Tool& tool : tools) names.push_back(tool.name);
  return names;
}

std::string tool_list(std::span<const Tool> tools, const Selection& selection) {
  selection.check(tool_names(tools));
  std::size_t name_width = 0;
  std::size_t width = 0;
  for (const Tool& tool : tools) {
    name_width = std::max(name_width, std::min<std::size_t>(visible(tool.name).size(), 60));
    width = std::max(width, annotations_of(tool).size());
  }
  std::string text;
  for (const Tool& tool : tools) {
    if (!selection.includes(tool.name)) continue;
    text += formatted("{:<{}}  {:<{}}  {}\n", visible(tool.name), name_width, annotations_of(tool), width,
                      is_withheld(tool, selection) ? "left out unless --operation names it" : "tested");
  }
  return text;
}

schema::Choice schemas_of_tool(const finding::Setup& setup, const os::Stop* stop) {
  const std::vector<Tool> tools = list_tools(setup, stop);
  const auto tool = std::ranges::find(tools, setup.operation, &Tool::name);
  if (tool == tools.end()) fail("the server no longer has the tool {}", visible(setup.operation));
  return tool->schemas();
}

}  // namespace jostle::service

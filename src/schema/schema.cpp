#include "schema/schema.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/pointer.hpp"

namespace jostle::schema {

std::optional<NodeId> Node::property(std::string_view name) const {
  const auto name_at = [&](std::uint32_t index) { return std::string_view(properties[index].name); };
  const auto found = std::ranges::lower_bound(properties_by_name, name, {}, name_at);
  if (found == properties_by_name.end() || name_at(*found) != name) return std::nullopt;
  return properties[*found].schema;
}

std::string Place::reference() const { return formatted("{}#{}", is_main ? "" : file, pointer); }

std::string Place::describe() const { return visible(formatted("{}:{}: #{}", file, line, pointer)); }

Place place_in(const File& file, json::TokenId token) {
  const json::Document& document = file.document;
  const json::TokenId start = document.is_member(token) ? token - 1 : token;
  return {.file = file.name,
          .line = file.lines.empty() ? position_of(document.source(), document[start].begin).line : file.lines[start],
          .pointer = json::pointer_to(document, token)};
}

Place Schema::place(NodeId id, std::optional<Keyword> keyword) const {
  const Node& node = nodes[id];
  const auto file = std::ranges::find(files, node.source.document, [](const auto& each) { return &each->document; });
  const auto written = std::ranges::find_if(node.keywords, [&](const auto& each) { return each.first == keyword; });
  const bool is_written = written != node.keywords.end();
  Place place = place_in(**file, is_written ? written->second : node.source.id);
  place.is_main = file == files.begin();
  if (is_written) place.keyword = node.source.document->content(written->second - 1);
  if (node.is_false) place.keyword = node.holder.empty() ? "false" : node.holder;
  return place;
}

}  // namespace jostle::schema

#include "schema/schema.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/pointer.hpp"

namespace jostle::schema {
namespace {

/// Each operation of a service asks for places in one large file. Unlike position_of(), this counts in blocks of a
/// fixed size, which compilers vectorize.
std::uint64_t line_after(std::string_view text) {
  constexpr std::size_t block = 128;
  std::uint64_t line = 1;
  for (; text.size() >= block; text.remove_prefix(block)) {
    std::uint8_t breaks = 0;
    for (std::size_t at = 0; at < block; ++at) breaks = static_cast<std::uint8_t>(breaks + (text[at] == '\n' ? 1 : 0));
    line += breaks;
  }
  return line + static_cast<std::uint64_t>(std::ranges::count(text, '\n'));
}

}  // namespace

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
  return {
      .file = file.name,
      .line = file.lines.empty() ? line_after(document.source().substr(0, document[start].begin)) : file.lines[start],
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

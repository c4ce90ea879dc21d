// The only file that includes toml++, whose whole implementation is compiled here.
#include "cli/config_toml.hpp"

#include <algorithm>
#include <utility>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "base/file.hpp"
#include "base/format.hpp"

namespace jostle::cli {
namespace {

using Kind = TomlNode::Kind;

/// Deeper than this, nothing is a setting.
constexpr int most_levels = 8;

TomlNode convert(const toml::node& from, const toml::source_region& at, int level) {
  TomlNode node{.kind = Kind::date, .position = {at.begin.line, at.begin.column}};
  const auto scalar = [&node](Kind kind, const auto* value) {
    if (value == nullptr) return;
    node.kind = kind;
    node.text = formatted("{}", value->get());
  };
  scalar(Kind::text, from.as_string());
  scalar(Kind::number, from.as_integer());
  scalar(Kind::number, from.as_floating_point());
  scalar(Kind::flag, from.as_boolean());
  if (from.is_array()) node.kind = Kind::list;
  if (from.is_table()) node.kind = Kind::table;
  if (level == most_levels) return node;
  if (const toml::array* const list = from.as_array()) {
    for (const toml::node& item : *list) node.items.push_back(convert(item, item.source(), level + 1));
  } else if (const toml::table* const table = from.as_table()) {
    for (const auto& [key, value] : *table)
      node.items.emplace_back(convert(value, key.source(), level + 1)).key = key.str();
    std::ranges::sort(node.items, {},
                      [](const TomlNode& item) { return std::pair(item.position.line, item.position.column); });
  }
  return node;
}

/// toml++ bounds the depth of values, but each dot in a key takes it one call deeper, until the stack is full.
void refuse_deep_keys(std::string_view text, const std::string& path) {
  constexpr std::size_t most_dots = 10'000;
  std::size_t dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') dots = 0;
    if (text[at] == '.' && ++dots > most_dots)
      fail("{}:{}: more than {} dots in one line; break it up", visible(path), position_of(text, at).line, most_dots);
  }
}

}  // namespace

const TomlNode* TomlNode::find(const std::string& name) const {
  const auto found = std::ranges::find(items, name, &TomlNode::key);
  return found == items.end() ? nullptr : &*found;
}

TomlNode read_toml(const std::string& path) {
  const std::string text = read_file(path);
  refuse_deep_keys(text, path);
  try {
    const toml::table root = toml::parse(text);
    return convert(root, root.source(), 0);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    fail("{}:{}:{}: {}", visible(path), at.line, at.column, visible(error.description()));
  }
}

}  // namespace jostle::cli

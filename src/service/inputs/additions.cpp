#include "service/inputs/additions.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "json/edit.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/lookup.hpp"
#include "schema/make/fixture_edits.hpp"
#include "service/inputs/ordinary.hpp"

namespace jostle::service {
namespace {

/// A schema's edits start with one for each missing member, and go on to every boundary.
constexpr std::size_t most_edits_to_read = 1500;
constexpr std::size_t most_branches = 4;
constexpr std::size_t largest_new_value = 2000;

bool is_map(const std::vector<const schema::Node*>& nodes) {
  const auto has_entries = [](const schema::Node* node) {
    return node->additional_properties || !node->pattern_properties.empty();
  };
  return std::ranges::any_of(nodes, has_entries) &&
         std::ranges::all_of(nodes, [](const schema::Node* node) { return node->properties.empty(); });
}

/// Sets `is_first`. A name that the schema lacks is of use only in a map.
bool is_wanted_entry(const schema::Schema& schema, bool is_empty, NewEntry& entry) {
  const std::vector<const schema::Node*> around = schema::nodes_at(schema, json::parse_pointer(entry.container));
  entry.is_first = is_empty && (!entry.name || is_map(around));
  const auto names_it = [&](const schema::Node* node) { return entry.name && node->property(*entry.name); };
  const auto is_unwanted = [](const schema::Node* node) {
    return node->read_only || node->is_ignored || node->deprecated;
  };
  return (entry.is_first || std::ranges::any_of(around, names_it)) &&
         std::ranges::none_of(schema::nodes_at(schema, json::parse_pointer(entry.pointer())), is_unwanted);
}

}  // namespace

std::string NewEntry::pointer() const {
  std::string whole = container;
  json::append_step(whole, name.value_or("0"));
  return whole;
}

std::optional<std::string> with_entry(const std::string& document, const NewEntry& entry) {
  const json::Document parsed = json::parse(document, "an input");
  const std::optional<json::TokenId> id = json::resolve(parsed, json::parse_pointer(entry.container));
  if (!id || parsed.kind(*id) != (entry.name ? json::Kind::object : json::Kind::array) ||
      json::resolve(parsed, json::parse_pointer(entry.pointer())))
    return std::nullopt;
  const std::string name = entry.name ? json::quote(*entry.name) + ':' : "";
  return std::string(document).insert(parsed[*id].end - 1,
                                      formatted("{}{}{}", parsed.children(*id).empty() ? "" : ",", name, entry.value));
}

std::string without_member(const json::Document& document, json::TokenId value) {
  const json::Span span = json::removal(document, value, value);
  return std::string(document.source()).erase(span.begin, span.size());
}

std::vector<NewEntry> entries_of_schema(const schema::Schema& schema, const json::Document& document) {
  const schema::FixtureEdits edits(schema, document);
  std::vector<NewEntry> entries;
  std::set<std::string> known;
  for (std::size_t number = 0; number < std::min(edits.first_invalid(), most_edits_to_read); ++number) {
    const std::optional<schema::FixtureEdit> edit = edits.at(number);
    if (!edit || edit->conformity != schema::Conformity::valid || edit->splice.text.size() > largest_new_value)
      continue;
    const bool is_first_element = edit->kind == "add-element" && document.children(edit->place).empty();
    if (edit->kind != "add-member" && !is_first_element) continue;
    NewEntry entry{json::pointer_to(document, edit->place),
                   is_first_element ? std::nullopt : std::optional(edit->member)};
    // The first value of a member that may be null can be just that.
    if (known.contains(entry.pointer()) || edit->splice.text.ends_with("null") ||
        !is_wanted_entry(schema, document.children(edit->place).empty(), entry))
      continue;
    const json::Document edited = json::parse(
        with_ordinary_values(schema, json::render(document, json::Edits{edit->splice}).bytes, entry.pointer()),
        "a made document");
    const std::optional<json::TokenId> value = json::resolve(edited, json::parse_pointer(entry.pointer()));
    if (!value || edited.kind(*value) == json::Kind::null) continue;
    entry.value = edited.text(*value);
    known.insert(entry.pointer());
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<std::string> other_branches(const schema::Schema& schema, const json::Document& document) {
  const schema::FixtureEdits edits(schema, document);
  std::vector<std::string> texts;
  for (std::size_t number = 0; number < std::min(edits.first_invalid(), most_edits_to_read); ++number) {
    const std::optional<schema::FixtureEdit> edit = edits.at(number);
    if (!edit || edit->kind != "branch" || edit->conformity != schema::Conformity::valid) continue;
    const std::string& value = edit->splice.text;
    if (!value.starts_with("{\"") || value.size() > largest_new_value) continue;
    texts.push_back(with_ordinary_values(schema, json::render(document, json::Edits{edit->splice}).bytes,
                                         json::pointer_to(document, edit->place)));
    if (texts.size() == most_branches) break;
  }
  return texts;
}

std::vector<NewEntry> entries_of_example(const json::Document& example, const json::Document& document) {
  std::vector<NewEntry> entries;
  for (json::TokenId id = json::root; id < std::min<json::TokenId>(document.size(), most_edits_to_read); ++id) {
    if (document.kind(id) != json::Kind::object) continue;
    const std::string container = json::pointer_to(document, id);
    const std::optional<json::TokenId> theirs = json::resolve(example, json::parse_pointer(container));
    if (!theirs || example.kind(*theirs) != json::Kind::object) continue;
    for (const json::TokenId value : example.children(*theirs)) {
      std::string name = json::unescape(example.content(value - 1));
      if (!document.member(id, name) && example.kind(value) != json::Kind::null &&
          example.span(value).size() <= largest_new_value)
        entries.push_back({container, std::move(name), json::minified(example.text(value))});
    }
  }
  return entries;
}

}  // namespace jostle::service

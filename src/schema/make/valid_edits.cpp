// The edits that are meant to leave a document valid.
#include <algorithm>
#include <iterator>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/string.hpp"
#include "schema/make/editor.hpp"
#include "schema/make/ordered_writer.hpp"

namespace jostle::schema::make {
namespace {

/// For one member or element of a fixture.
constexpr std::size_t max_other_values = 200;

template <typename Use>
void for_each_value(const Graph& graph, SlotId id, std::size_t first, const Use& use) {
  const std::vector<Turn>& turns = graph[id].turns;
  std::size_t bytes = 0;
  for (std::size_t index = first; index < std::min(turns.size(), max_other_values) && bytes < max_boundary_bytes;
       ++index) {
    const std::string value = value_at_turn(graph, id, turns[index]);
    bytes += value.size();
    use(turns[index], value);
  }
}

/// One made-up name is as good as another.
std::vector<const Child*> members_to_add(const Editor& editor) {
  std::vector<const Child*> members;
  for (const Child* member : editor.absent_members(Presence::optional)) {
    const bool is_repeat =
        member->is_made_up && !members.empty() && members.back()->is_made_up && members.back()->slot == member->slot;
    if (!is_repeat && editor.graph[member->slot].least < max_boundary_bytes) members.push_back(member);
  }
  return members;
}

}  // namespace

void add_missing_members(Editor& editor) {
  std::vector<const Child*> members = editor.absent_members(Presence::required);
  std::ranges::copy(members_to_add(editor), std::back_inserter(members));
  for (const Child* member : members) {
    editor.add_member("add-member", member->name, value_at_turn(editor.graph, member->slot, {}));
  }
}

void take_other_branches(Editor& editor) {
  for (std::uint32_t index = 0; index < editor.slot.shapes.size(); ++index) {
    const Shape& shape = editor.slot.shapes[index];
    if (shape.form == Form::listed || shape.form == Form::example) {
      for (const std::string& value : shape.values)
        editor.replace(shape.form == Form::listed ? "listed-value" : "example", value);
    } else if (&shape != editor.site.shape) {
      editor.replace("branch", value_at_turn(editor.graph, editor.site.slot, {index, 0}));
    }
  }
}

void go_to_boundaries(Editor& editor) {
  const Shape* const shape = editor.site.shape;
  if (shape == nullptr) return;
  if (shape->form == Form::array) {
    editor.resize("boundary", shape->rules.size.least);
    if (shape->rules.size.most <= max_boundary_bytes) editor.resize("boundary", shape->rules.size.most);
  } else if (!shape->formats.empty()) {
    const std::string text = json::unescape(editor.document.content(editor.site.value));
    for (const std::string& value : values_in_format(*shape->formats.front(), text))
      editor.replace("format", json::quote(value));
    if (shape->rules.size.least == 0 && shape->rules.size.most == unlimited) return;
  }
  for (const std::string& value : shape->values) editor.replace("boundary", value);
}

void remove_optional_members(Editor& editor) {
  if (!editor.is(Form::object)) return;
  std::size_t count = 0;
  for (const json::TokenId value : editor.children()) {
    const bool is_required =
        includes(editor.site.shape->rules.required, json::unescape(editor.document.content(value - 1)));
    if (!is_required && count++ < max_other_values) editor.remove("remove-member", value);
  }
}

void add_other_values(Editor& editor) {
  for (const Child* member : members_to_add(editor)) {
    for_each_value(editor.graph, member->slot, 1,
                   [&](Turn, const std::string& value) { editor.add_member("add-member", member->name, value); });
  }
  if (!editor.is(Form::array)) return;
  const std::size_t length = editor.children().size();
  if (length >= editor.site.shape->rules.size.most) return;
  for_each_value(editor.graph, editor.site.shape->run_at(length).slot, 0, [&](Turn, const std::string& value) {
    editor.append("add-element", value, formatted("add the element {}", excerpt(value, 0, 60)));
  });
}

void replace_by_other_values(Editor& editor) {
  for_each_value(editor.graph, editor.site.slot, 0, [&](Turn turn, const std::string& value) {
    const Shape& shape = editor.slot.shapes[turn.shape];
    if (shape.form == Form::listed || shape.form == Form::example) return;
    if (&shape == editor.site.shape ? shape.has_children() : turn.number > 0) editor.replace("other-value", value);
  });
}

}  // namespace jostle::schema::make

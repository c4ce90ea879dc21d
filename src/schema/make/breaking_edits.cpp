// The edits that are meant to break one rule.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/formats/scan.hpp"
#include "schema/make/editor.hpp"
#include "schema/make/numbers.hpp"
#include "schema/make/ordered_writer.hpp"
#include "schema/make/safety.hpp"
#include "schema/make/strings.hpp"
#include "schema/validate.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::size_t max_removed_elements = 3;

/// The one keyword that a value breaks among the schemas of the slot.
std::optional<Keyword> only_broken_keyword(const Editor& editor, const std::string& text) {
  const json::Parsed parsed = json::try_parse(text);
  if (!parsed.document) return std::nullopt;
  const json::Value value{&*parsed.document};
  std::vector<Violation> broken;
  for (const Term term : editor.slot.terms) {
    if (term.demand != Demand::holds) continue;
    const Validation result = validate(editor.graph.schema, term.node, value, {.also_as_doubles = true});
    if (result.validity == Validity::unclear) return std::nullopt;
    for (const Violation& each : result.violations) {
      if (!includes(broken, each)) broken.push_back(each);
    }
  }
  const std::string_view role =
      editor.site.shape == nullptr ? editor.slot.theme->role : role_for(editor.slot, *editor.site.shape);
  if (broken.size() != 1 || !is_safe(role, value)) return std::nullopt;
  return broken.front().keyword;
}

/// Takes the first that breaks one rule, which must be this one unless it lies in a branch.
void replace_by_first(Editor& editor, std::string_view kind, const std::vector<std::string>& values,
                      std::optional<Keyword> wanted = std::nullopt) {
  const auto found = std::ranges::find_if(values, [&](const std::string& value) {
    const std::optional<Keyword> broken = only_broken_keyword(editor, value);
    return broken && (!wanted || broken == wanted || broken == Keyword::any_of || broken == Keyword::one_of);
  });
  if (found != values.end()) editor.replace(kind, *found);
}

std::vector<std::string> quoted(std::vector<std::string> texts) {
  for (std::string& text : texts) text = json::quote(text);
  return texts;
}

/// The text with one small change each, and then others.
std::vector<std::string> strings_near(const std::string& text) {
  const std::string_view last = mutate::formats::after_last(text, " ");
  const std::string cut =
      text.substr(0, text.size() - (last.empty() || !mutate::formats::is_ascii(last.back()) ? 0 : 1));
  return quoted({mutate::formats::in_other_case(text), text + 'x', cut, cut + '!', text + '!', '!' + text, text + ' ',
                 std::string(length_of(text), '!'), std::string(length_of(text), 'a'), "a string", "", "\n"});
}

void break_type(Editor& editor) {
  const json::Kind kind = editor.document.kind(editor.site.value);
  const auto offer = [&](json::Kind other, const std::vector<std::string>& values) {
    if (other != kind) replace_by_first(editor, "wrong-type", values);
  };
  const bool is_short = editor.text().size() < 40;
  const bool has_literal = kind == json::Kind::number || kind == json::Kind::boolean;
  offer(json::Kind::string, quoted({std::string(has_literal && is_short ? editor.text() : "a string"), "a string"}));
  offer(json::Kind::null, {"null"});
  offer(json::Kind::number, {"1", "0", "0.5"});
  offer(json::Kind::boolean, {"true", "false"});
  offer(json::Kind::array, {is_short ? formatted("[{}]", editor.text()) : "[]", "[]"});
  offer(json::Kind::object, {"{}"});
}

void leave_listed_values(Editor& editor) {
  if (std::ranges::find(editor.slot.shapes, Form::listed, &Shape::form) == editor.slot.shapes.end()) return;
  std::vector<std::string> values = {"true", "false", "[]", "[null]", "{}", R"({"unknown_member":null})"};
  if (editor.document.kind(editor.site.value) == json::Kind::string) {
    values = strings_near(json::unescape(editor.document.content(editor.site.value)));
  } else if (editor.document.kind(editor.site.value) == json::Kind::number) {
    values.clear();
    for (int step = 1; step <= 20; ++step)
      values.push_back(formatted("{}", json::nearest_double(editor.text()) + step));
    values.emplace_back("-1");
  }
  replace_by_first(editor, "unlisted-value", values);
}

void break_string(Editor& editor, const Shape& shape) {
  const Range size = shape.rules.size;
  if (size.least > 0) {
    replace_by_first(editor, "past-boundary", quoted(strings_of_length(editor.slot, shape, size.least - 1)),
                     Keyword::min_length);
  }
  if (size.most < max_boundary_bytes) {
    replace_by_first(editor, "past-boundary", quoted(strings_of_length(editor.slot, shape, size.most + 1)),
                     Keyword::max_length);
  }
  if (shape.patterns.empty()) return;
  replace_by_first(editor, "wrong-pattern", strings_near(json::unescape(editor.document.content(editor.site.value))),
                   Keyword::pattern);
}

bool any_node(const Editor& editor, bool (*has)(const Node&)) {
  return std::ranges::any_of(editor.site.shape->rules.nodes, [&](NodeId id) { return has(editor.graph.schema[id]); });
}

void break_array(Editor& editor, const Shape& shape) {
  const Range size = shape.rules.size;
  const std::vector<json::TokenId> elements = editor.children();
  if (size.least > 0) editor.resize("past-boundary", size.least - 1);
  if (size.most < max_boundary_bytes) editor.resize("past-boundary", size.most + 1);
  const bool counts_matches = any_node(editor, [](const Node& node) { return node.contains.has_value(); });
  for (std::size_t index = 0; counts_matches && index < std::min(elements.size(), max_removed_elements); ++index) {
    editor.remove("remove-element", elements[index]);
  }
  if ((!shape.is_unique && !counts_matches) || size.most == 0) return;
  if (elements.empty()) {
    return editor.replace("repeat-element", formatted("[{0},{0}]", plain_value(editor.graph, shape.run_at(0).slot)));
  }
  const std::string_view first = editor.document.text(elements.front());
  if (elements.size() < size.most || elements.size() == 1)
    return editor.append("repeat-element", first, "repeat the first element");
  const json::Offset start = editor.document[editor.site.value].begin;
  const json::Span last = editor.document.span(elements.back());
  editor.replace("repeat-element",
                 spliced(editor.text(), {{last.begin - start, last.end - start}, std::string(first)}));
}

std::string any_value(const Graph& graph, SlotId id) {
  return graph[id].shapes.empty() ? "null" : plain_value(graph, id);
}

void add_unknown_members(Editor& editor, const Shape& shape) {
  const auto made_up = std::ranges::find_if(shape.children, &Child::is_made_up);
  const std::string value = made_up == shape.children.end() ? "null" : any_value(editor.graph, made_up->slot);
  const bool limits_names =
      any_node(editor, [](const Node& node) { return node.property_names || !node.pattern_properties.empty(); });
  if (!limits_names && (shape.open_member || !any_node(editor, [](const Node& node) {
                          return node.additional_properties || node.unevaluated_properties;
                        }))) {
    return;
  }
  editor.add_member("unknown-member", "unknown_member", value);
  if (!limits_names) return;
  for (const std::string& name : {std::string("Unknown member!"), std::string(), std::string(300, 'a')}) {
    editor.add_member("unknown-member", name, value);
  }
}

void break_member_count(Editor& editor, const Shape& shape, const std::vector<json::TokenId>& optional) {
  const Range size = shape.rules.size;
  const std::size_t count = editor.children().size();
  if (size.least == count && !optional.empty()) editor.remove("past-boundary", optional.back());
  if (size.least == 1 && count > 1) editor.replace("past-boundary", "{}");
  const std::vector<const Child*> absent = editor.absent_members(Presence::optional);
  if (size.most < count || size.most - count >= absent.size()) return;
  std::vector<std::string> entries;
  for (std::size_t index = 0; index <= size.most - count; ++index) {
    entries.push_back(absent[index]->key + plain_value(editor.graph, absent[index]->slot));
  }
  editor.append("past-boundary", joined(entries, ","),
                formatted("give the object {}", counted(size.most + 1, "member")));
}

void break_object(Editor& editor, const Shape& shape) {
  std::vector<json::TokenId> optional;
  for (const json::TokenId value : editor.children()) {
    if (includes(shape.rules.required, json::unescape(editor.document.content(value - 1)))) {
      editor.remove("remove-member", value);
    } else {
      optional.push_back(value);
    }
  }
  for (const Child* member : editor.absent_members(Presence::forbidden)) {
    editor.add_member("add-member", member->name, any_value(editor.graph, member->slot));
  }
  add_unknown_members(editor, shape);
  break_member_count(editor, shape, optional);
}

}  // namespace

void break_rules(Editor& editor) {
  leave_listed_values(editor);
  if (const Shape* const shape = editor.site.shape) {
    if (shape->form == Form::object) break_object(editor, *shape);
    if (shape->form == Form::array) break_array(editor, *shape);
    if (shape->form == Form::string) break_string(editor, *shape);
    if (shape->form == Form::number) {
      for (const auto& numbers : numbers_outside(editor.graph.schema, *shape))
        replace_by_first(editor, "past-boundary", numbers);
    }
    for (const SlotId id : shape->breaches) {
      if (!editor.graph[id].shapes.empty()) editor.replace("excluded-value", plain_value(editor.graph, id));
    }
  }
  break_type(editor);
}

void break_format(Editor& editor) {
  if (!editor.is(Form::string)) return;
  const std::string text = json::unescape(editor.document.content(editor.site.value));
  for (const StringFormat* format : editor.site.shape->formats) {
    std::vector<std::string> values = values_near_format(*format, text);
    values.emplace_back("a string");
    for (const std::string& value : values) {
      if (check_format(format->name, value) != Validity::invalid || !is_safe("", value)) continue;
      editor.replace("wrong-format", json::quote(value));
    }
  }
}

}  // namespace jostle::schema::make

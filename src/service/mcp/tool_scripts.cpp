#include "service/mcp/tool_scripts.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "base/letters.hpp"
#include "json/fresh_value.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/pointer.hpp"
#include "service/names.hpp"

namespace jostle::service {
namespace {

using target::Fill;
using target::Script;

constexpr std::size_t most_named_values = 64;
constexpr std::size_t most_fresh_members = 8;
constexpr std::size_t most_tools_tried_first = 4;
constexpr std::size_t most_calls_in_a_case = 8;

/// A string or number, with the name of its member or of the array that it is in.
struct NamedValue {
  json::TokenId id;
  std::string member;
  std::vector<std::string> words;  ///< Their stems.
};

/// There is at least one.
NameWords stems_of_words(std::string_view name) {
  NameWords words = words_in_name(name);
  if (words.empty()) words.emplace_back();
  for (std::string& word : words) word = stem_of(std::move(word));
  return words;
}

std::vector<NamedValue> named_values(const json::Document& document) {
  std::vector<NamedValue> values;
  const std::vector<json::TokenId> parents = document.parents();
  for (json::TokenId id = json::root; id < document.size() && values.size() < most_named_values; ++id) {
    if (document.kind(id) != json::Kind::string && document.kind(id) != json::Kind::number) continue;
    json::TokenId holder = id;
    while (holder != json::root && !document.is_member(holder)) holder = parents[holder];
    if (holder == json::root) continue;
    const std::string member = target::text_of_scalar(document.text(holder - 1));
    values.push_back({id, member, stems_of_words(member)});
  }
  return values;
}

bool is_id_name(const NamedValue& value) { return among(value.words.back(), "id uuid"); }

/// How surely a tool's value is what a member wants: 0 for not at all, and more for `create_note`'s `id` as `note_id`.
int fit_of(const NamedValue& wanted, const NamedValue& given, const Tool& giver) {
  const bool refers = is_id_name(wanted) || among(wanted.words.back(), "nam key slug cod handl sku");
  const std::vector<std::string> tool_words = stems_of_words(giver.name);
  const bool names_the_tool = std::ranges::count(tool_words, wanted.words.front()) > 0;
  if (wanted.words.size() == 1 && names_the_tool && among(given.member, "id name")) return 2;
  if (!refers || wanted.words.back() != given.words.back()) return 0;
  if (wanted.words == given.words) return wanted.words.size() > 1 && names_the_tool ? 5 : 3;
  if (given.words.size() > 1 && wanted.words.size() > 1) return 0;
  return names_the_tool ? 4 : 1;
}

struct ToolValue {
  const WorkingTool* giver = nullptr;
  Fill::From from = Fill::From::reply;
  std::string pointer;
  int fit = 0;
};

ToolValue best_value_for(const NamedValue& wanted, const WorkingTool& giver) {
  ToolValue best;
  for (const Fill::From from : {Fill::From::reply, Fill::From::request}) {
    const auto document =
        json::try_parse(from == Fill::From::reply ? giver.result : giver.script.steps.back().body.value_or(""))
            .document;
    if (!document) continue;
    for (const NamedValue& given : named_values(*document)) {
      const int fit = fit_of(wanted, given, *giver.tool);
      if (fit > best.fit) best = {&giver, from, json::pointer_to(*document, given.id), fit};
    }
  }
  return best;
}

/// Adds its calls, and returns the index of the last.
std::size_t append_calls(Script& script, const Script& more) {
  const std::size_t offset = script.steps.size();
  for (target::Step step : more.steps) {
    for (Fill& fill : step.fills) fill.step += fill.is_fresh() ? 0 : offset;
    script.steps.push_back(std::move(step));
  }
  return script.steps.size() - 1;
}

/// `supplies` has one for each wanted value.
Script supplied_call(const Tool& tool, const json::Document& arguments, std::span<const NamedValue> wanted,
                     std::span<const ToolValue> supplies) {
  Script script;
  target::Step own = lone_call(tool, arguments.source()).steps.front();
  std::map<std::string, std::size_t> steps;
  const std::vector<json::TokenId> parents = arguments.parents();
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const ToolValue& supply = supplies[index];
    if (supply.giver == nullptr) continue;
    const auto [step, is_new] = steps.emplace(supply.giver->tool->name, 0);
    if (is_new) step->second = append_calls(script, supply.giver->script);
    own.fills.push_back({supply.from, step->second, supply.pointer, std::string(arguments.text(wanted[index].id)),
                         wanted[index].member});
    if (!only_looks_up(tool) && is_id_name(wanted[index]))
      script.id_places.push_back({.pattern = json::shape_of(arguments, parents, wanted[index].id), .is_subject = true});
  }
  script.tested = script.steps.size();
  script.steps.push_back(std::move(own));
  return script;
}

int best_fit(const std::vector<ToolValue>& supplies) {
  return supplies.empty() ? 0 : std::ranges::max(supplies, {}, &ToolValue::fit).fit;
}

}  // namespace

Script lone_call(const Tool& tool, std::string_view arguments) {
  return {.steps = {target::Step{.operation = tool.name, .body = std::string(arguments)}}};
}

std::vector<Script> with_fresh_values(const Script& script) {
  const target::Step& own = script.steps.back();
  const json::Document arguments = json::parse(own.body.value_or("{}"), own.operation);
  std::vector<Script> scripts;
  Script all = script;
  for (const NamedValue& value : named_values(arguments)) {
    const bool is_string = arguments.kind(value.id) == json::Kind::string;
    const Fill fill{.from = Fill::From::fresh,
                    .stand_in = std::string(arguments.text(value.id)),
                    .member = value.member,
                    .form = is_string ? json::FreshForm::longer : json::FreshForm::same_length};
    const bool is_filled = std::ranges::count(all.steps.back().fills, fill.member, &Fill::member) > 0;
    if (is_filled || (!is_string && !is_id_name(value)) || scripts.size() == most_fresh_members) continue;
    scripts.emplace_back(script).steps.back().fills.push_back(fill);
    all.steps.back().fills.push_back(fill);
  }
  if (scripts.size() > 1) scripts.push_back(std::move(all));
  return scripts;
}

std::vector<Script> after_other_tools(const Tool& tool, const json::Document& arguments,
                                      std::span<const WorkingTool> others) {
  const std::vector<NamedValue> wanted = named_values(arguments);
  std::vector<std::vector<ToolValue>> choices;
  std::vector<ToolValue> best(wanted.size());
  for (const WorkingTool& other : others) {
    if (only_looks_up(*other.tool) && !only_looks_up(tool)) continue;
    std::vector<ToolValue>& supplies = choices.emplace_back();
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      supplies.push_back(best_value_for(wanted[index], other));
      if (supplies.back().fit > best[index].fit) best[index] = supplies.back();
    }
  }
  std::ranges::stable_sort(choices, std::greater(), best_fit);
  choices.resize(std::min(choices.size(), most_tools_tried_first));
  // A name or a key may be a new one, and only the ids refer to something.
  std::vector<ToolValue> only_ids = best;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (!is_id_name(wanted[index])) only_ids[index] = {};
  }
  choices.insert(choices.begin(), {only_ids, best});
  std::vector<Script> scripts;
  for (const std::vector<ToolValue>& supplies : choices) {
    Script script = supplied_call(tool, arguments, wanted, supplies);
    if (script.tested > 0 && script.steps.size() <= most_calls_in_a_case) scripts.push_back(std::move(script));
  }
  return scripts;
}

bool has_id_member(const json::Document& arguments) { return std::ranges::any_of(named_values(arguments), is_id_name); }

bool only_looks_up(const Tool& tool) {
  return tool.is_read_only ||
         among(stems_of_words(tool.name).front(), "get list read find search query show describ lookup");
}

}  // namespace jostle::service

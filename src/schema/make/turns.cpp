// The systematic order. Each slot is reached by one route, so the routes are a tree. A shape takes as many turns as
// the child that needs most, and the shapes of a slot take turns about, so that few documents show everything.
#include <algorithm>
#include <ranges>
#include <set>
#include <string_view>
#include <vector>

#include "schema/make/graph.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::uint32_t max_route_depth = 100;
constexpr std::uint64_t max_turns = 20'000;

bool can_be_present(const Shape& shape, std::size_t index) {
  const Child& child = shape.children[index];
  if (child.presence != Presence::optional) return child.presence == Presence::required;
  if (shape.form == Form::object) return shape.required_count < shape.rules.size.most;
  const std::uint64_t start = index == 0 ? 0 : shape.children[index - 1].end;
  return start < shape.rules.size.most && start < max_boundary_bytes;
}

void find_routes(Graph& graph) {
  std::vector<std::uint32_t> depths(graph.slots.size());
  graph.routed = {root_slot};
  for (std::size_t next = 0; next < graph.routed.size(); ++next) {
    const SlotId id = graph.routed[next];
    std::vector<Shape>& shapes = graph.slots[id].shapes;
    for (std::uint32_t shape = 0; shape < shapes.size() && depths[id] < max_route_depth; ++shape) {
      for (std::uint32_t index = 0; index < shapes[shape].children.size(); ++index) {
        Child& child = shapes[shape].children[index];
        if (child.slot == root_slot || graph[child.slot].route || !can_be_present(shapes[shape], index)) continue;
        child.is_route = true;
        graph.slots[child.slot].route = Step{id, shape, index};
        depths[child.slot] = depths[id] + 1;
        graph.routed.push_back(child.slot);
      }
    }
  }
}

std::uint64_t turns_of(const Graph& graph, const Child& child) {
  return child.is_route ? graph[child.slot].turns.size() : 1;
}

/// Under `maxProperties`, the optional members go in groups, one after the other.
void plan_object(const Graph& graph, Shape& shape, std::set<std::string_view>& shown) {
  const std::uint64_t group_size = shape.rules.size.most - shape.required_count;
  std::uint64_t in_group = 0;
  std::uint64_t group_start = 0;
  std::uint64_t end = 0;
  for (std::size_t index = 0; index < shape.children.size(); ++index) {
    Child& member = shape.children[index];
    if (!can_be_present(shape, index) || (!shown.insert(member.name).second && !member.is_route)) continue;
    const bool is_optional = member.presence == Presence::optional;
    if (is_optional && in_group++ == group_size) {
      in_group = 1;
      group_start = end;
    }
    const std::uint64_t first = is_optional ? group_start : 0;
    member.turns = {first, first + turns_of(graph, member) - 1};
    if (is_optional) end = std::max(end, member.turns.most + 1);
    shape.content_turns = std::max(shape.content_turns, member.turns.most + 1);
  }
  shape.content_turns = std::max<std::uint64_t>(shape.content_turns, 1);
  shape.turns = shape.content_turns + (end > 0 ? 1 : 0);
}

void plan_array(const Graph& graph, Shape& shape) {
  std::uint64_t largest = 0;
  for (std::size_t index = 0; index < shape.children.size() && can_be_present(shape, index); ++index) {
    Child& run = shape.children[index];
    run.turns = {0, (turns_of(graph, run) - 1) / items_in_turn(shape, index)};
    shape.content_turns = std::max(shape.content_turns, run.turns.most + 1);
    largest = std::max(largest, graph[run.slot].least + 1);
  }
  const Range size = shape.rules.size;
  const bool reaches_most = size.most > size.least && largest > 0 && size.most <= max_boundary_bytes / largest;
  shape.turns = shape.content_turns + 1 + (reaches_most ? 1 : 0);
}

void plan_slot(const Graph& graph, Slot& slot) {
  std::set<std::string_view> shown;
  std::vector<std::uint32_t> unfinished;
  for (Shape& shape : slot.shapes) {
    shape.turns = shape.values.size();
    if (shape.form == Form::object) plan_object(graph, shape, shown);
    if (shape.form == Form::array) plan_array(graph, shape);
    unfinished.push_back(static_cast<std::uint32_t>(unfinished.size()));
  }
  for (std::uint32_t number = 0; !unfinished.empty() && slot.turns.size() < max_turns; ++number) {
    for (const std::uint32_t shape : unfinished) slot.turns.push_back({shape, number});
    std::erase_if(unfinished, [&](std::uint32_t shape) { return slot.shapes[shape].turns <= number + 1; });
  }
}

}  // namespace

std::uint64_t items_in_turn(const Shape& array, std::size_t run) {
  const std::uint64_t start = run == 0 ? 0 : array.children[run - 1].end;
  const std::uint64_t room = std::min(array.children[run].end, array.rules.size.most) - start;
  return array.children[run].is_route ? std::min(room, items_per_turn) : 1;
}

void plan_turns(Graph& graph) {
  find_routes(graph);
  for (const SlotId id : std::views::reverse(graph.routed)) plan_slot(graph, graph.slots[id]);
  // The edits of a fixture can reach the others.
  for (Slot& slot : graph.slots) {
    if (slot.turns.empty()) plan_slot(graph, slot);
  }
}

}  // namespace jostle::schema::make

// The size of each slot's smallest value is a least fixed point, so a shape that needs itself never gets one.
#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "schema/make/graph.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::uint64_t max_capacity = std::uint64_t{1} << 30;
constexpr int capacity_passes = 6;

std::uint64_t capped(std::uint64_t bytes) { return std::min(bytes, max_capacity); }

/// With its key and a comma.
std::uint64_t cost_of(const Graph& graph, const Child& child) {
  return capped(graph[child.slot].least) + child.key.size() + 1;
}

/// Marks the members of the smallest object. False if there are too few.
bool choose_members(const Graph& graph, Shape& shape) {
  std::vector<Child*> optional;
  for (Child& member : shape.children) {
    member.is_in_smallest = member.presence == Presence::required;
    if (member.presence == Presence::optional && shape.rules.size.least > 0) optional.push_back(&member);
  }
  const std::uint64_t missing =
      shape.rules.size.least - std::min<std::uint64_t>(shape.rules.size.least, shape.rules.required.size());
  if (missing > optional.size()) return false;
  std::ranges::stable_sort(optional, {}, [&](const Child* member) { return cost_of(graph, *member); });
  for (std::size_t index = 0; index < missing; ++index) optional[index]->is_in_smallest = true;
  return true;
}

void measure_shape(const Graph& graph, Slot& slot, Shape& shape) {
  if (!shape.has_children()) {
    shape.shortest =
        static_cast<std::size_t>(std::ranges::min_element(shape.values, {}, &std::string::size) - shape.values.begin());
    shape.least = shape.values[shape.shortest].size();
    return;
  }
  if (shape.form == Form::object && !choose_members(graph, shape)) return;
  std::uint64_t bytes = 1;
  std::uint32_t depth = 1;
  std::uint64_t position = 0;
  for (const Child& child : shape.children) {
    const std::uint64_t end = std::min(child.end, shape.rules.size.least);
    const std::uint64_t count = child.is_in_smallest ? 1 : end - std::exchange(position, end);
    if (count == 0) continue;
    if (graph[child.slot].least == unlimited) {
      slot.obstacle = child.slot;
      return;
    }
    bytes = capped(bytes + capped(count) * cost_of(graph, child));
    depth = std::max(depth, graph[child.slot].depth + 1);
  }
  if (bytes > max_smallest_bytes || depth > max_smallest_depth) {
    slot.is_too_large = true;
  } else {
    shape.least = std::max<std::uint64_t>(bytes, 2);
    shape.depth = depth;
  }
}

/// Returns whether the slot got a smaller value.
bool measure_slot(const Graph& graph, Slot& slot, Tier tier) {
  const std::uint64_t before = slot.least;
  for (Shape& shape : slot.shapes) {
    if (shape.tier > tier || (!shape.has_children() && shape.least < unlimited)) continue;
    measure_shape(graph, slot, shape);
    if (shape.least >= slot.least) continue;
    slot.least = shape.least;
    slot.depth = shape.depth;
  }
  return slot.least < before;
}

void measure_tier(Graph& graph, Tier tier) {
  for (Slot& slot : graph.slots) {
    if (slot.least < unlimited) std::erase_if(slot.shapes, [&](const Shape& shape) { return shape.tier >= tier; });
  }
  // Slots are mostly made before those inside them, so backwards a few passes are enough.
  bool has_changed = true;
  for (std::uint32_t pass = 0; has_changed && pass <= max_smallest_depth + 1; ++pass) {
    has_changed = false;
    for (Slot& slot : std::views::reverse(graph.slots)) {
      has_changed = measure_slot(graph, slot, tier) || has_changed;
    }
  }
}

void drop_impossible_children(const Graph& graph, Shape& shape) {
  std::uint64_t position = 0;
  for (Child& child : shape.children) {
    if (graph[child.slot].least == unlimited) {
      child.presence = Presence::forbidden;
      if (shape.form == Form::array) shape.rules.size.narrow({0, position});
    }
    shape.required_count += child.presence == Presence::required ? 1 : 0;
    shape.optional_count += child.presence == Presence::optional ? 1 : 0;
    position = child.end;
  }
  if (shape.open_member && shape.children[*shape.open_member].presence != Presence::optional) shape.open_member.reset();
}

void list_smallest_members(Shape& shape) {
  for (std::size_t index = 0; index < shape.children.size(); ++index) {
    if (shape.children[index].is_in_smallest) shape.smallest_members.push_back(index);
  }
}

std::uint64_t capacity_of(const Graph& graph, const Shape& shape) {
  const std::uint64_t most = capped(shape.rules.size.most);
  if (!shape.has_children()) return shape.takes_any_words ? most + 2 : shape.least;
  std::uint64_t bytes = 2;
  std::uint64_t position = 0;
  for (std::size_t index = 0; index < shape.children.size(); ++index) {
    const Child& child = shape.children[index];
    if (child.presence == Presence::forbidden) continue;
    const std::uint64_t end = std::min(child.end, most);
    const std::uint64_t count = shape.form == Form::array    ? end - std::exchange(position, end)
                                : shape.open_member == index ? most
                                                             : 1;
    bytes = capped(bytes + count * (graph[child.slot].capacity + child.key.size() + 1));
  }
  return bytes;
}

}  // namespace

void measure(Graph& graph, bool allows_last_resort) {
  measure_tier(graph, Tier::usual);
  measure_tier(graph, Tier::unintended);
  if (allows_last_resort && graph[root_slot].least == unlimited) measure_tier(graph, Tier::last_resort);
  for (Slot& slot : graph.slots) {
    std::erase_if(slot.shapes, [](const Shape& shape) { return shape.least == unlimited; });
    for (Shape& shape : slot.shapes) {
      drop_impossible_children(graph, shape);
      list_smallest_members(shape);
    }
    slot.smallest =
        static_cast<std::size_t>(std::ranges::min_element(slot.shapes, {}, &Shape::least) - slot.shapes.begin());
  }
  bool has_grown = true;
  for (int pass = 0; pass < capacity_passes && std::exchange(has_grown, false); ++pass) {
    for (Slot& slot : std::views::reverse(graph.slots)) {
      for (Shape& shape : slot.shapes) {
        shape.capacity = capacity_of(graph, shape);
        has_grown = has_grown || shape.capacity > slot.capacity;
        slot.capacity = std::max(slot.capacity, shape.capacity);
      }
    }
  }
}

}  // namespace jostle::schema::make

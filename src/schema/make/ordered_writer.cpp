#include "schema/make/ordered_writer.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "schema/make/containers.hpp"
#include "schema/make/random_writer.hpp"

namespace jostle::schema::make {
namespace {

/// From this size on, a document gets only what it must have.
constexpr std::size_t max_ordinary_bytes = 1U << 20;

class OrderedWriter {
 public:
  OrderedWriter(const Graph& graph, std::string& out, bool is_smallest = false)
      : graph_(graph), out_(out), random_(graph, Random(0), out), is_smallest_(is_smallest) {}

  void plain(SlotId id) {
    const Slot& slot = graph_[id];
    const Shape& first = slot.shapes.front();
    plain(first.has_children() || saves_bytes() ? slot.shapes[slot.smallest] : first);
  }

  void plain(const Shape& shape) {
    if (shape.form == Form::object) {
      smallest_object(shape, nullptr, [&](const Child& member) { plain(member.slot); });
    } else if (shape.form == Form::array) {
      plain_array(shape, shape.rules.size.least);
    } else {
      out_ += shape.values[saves_bytes() ? shape.shortest : 0];
    }
  }

  void plain_array(const Shape& shape, std::uint64_t length) {
    array(shape, length, length, [&](std::uint64_t, const Child& run) { plain(run.slot); });
  }

  void turn(SlotId id, Turn turn) {
    const Shape& shape = graph_[id].shapes[turn.shape];
    if (!shape.has_children()) {
      out_ += shape.values[turn.number];
    } else if (turn.number == shape.content_turns) {
      plain(shape);
    } else if (turn.number > shape.content_turns) {
      plain_array(shape, shape.rules.size.most);
    } else if (shape.form == Form::object) {
      object_turn(shape, turn.number);
    } else {
      array_turn(shape, turn.number);
    }
  }

  /// Returns the offset of the value at the end of the route.
  std::size_t route(std::span<const Step> steps, const Shape& last) {
    std::size_t offset = out_.size();
    if (steps.empty()) {
      plain(last);
      return offset;
    }
    const Shape& shape = graph_[steps.front().slot].shapes[steps.front().shape];
    const Child* next = &shape.children[steps.front().child];
    const auto write = [&](const Child& child) {
      if (&child != next) return plain(child.slot);
      next = nullptr;
      offset = route(steps.subspan(1), last);
    };
    if (shape.form == Form::object) {
      smallest_object(shape, next, write);
    } else {
      const std::uint64_t length = std::max(shape.rules.size.least, start_of(shape, *next) + 1);
      array(shape, length, length, [&](std::uint64_t, const Child& run) { write(run); });
    }
    return offset;
  }

 private:
  bool saves_bytes() const { return is_smallest_ || out_.size() > max_ordinary_bytes; }

  static std::size_t index_of(const Shape& shape, const Child& child) {
    return static_cast<std::size_t>(&child - shape.children.data());
  }
  static std::uint64_t start_of(const Shape& shape, const Child& run) {
    return index_of(shape, run) == 0 ? 0 : shape.children[index_of(shape, run) - 1].end;
  }

  template <typename Members, typename Wanted, typename Write>
  void object(const Shape& shape, const Members& members, const Wanted& is_wanted, const Write& write) {
    out_ += '{';
    write_members(shape, members, out_, is_wanted, write);
    out_ += '}';
  }

  /// With `extra` too, unless that is null. One is written for each member, so it must not look at all the others.
  template <typename Write>
  void smallest_object(const Shape& shape, const Child* extra, const Write& write) {
    std::vector<std::reference_wrapper<const Child>> members;
    members.reserve(shape.smallest_members.size() + 1);
    for (const std::size_t index : shape.smallest_members) members.emplace_back(shape.children[index]);
    if (extra != nullptr && !extra->is_in_smallest) {
      const auto later = std::ranges::lower_bound(shape.smallest_members, index_of(shape, *extra));
      members.insert(members.begin() + (later - shape.smallest_members.begin()), *extra);
    }
    object(shape, members, [&](const Child& member) { return &member == extra; }, write);
  }

  /// After the elements that are `needed`, it stops at one that repeats.
  template <typename Write>
  void array(const Shape& shape, std::uint64_t length, std::uint64_t needed, const Write& write) {
    RandomWriter::Hashes earlier;
    out_ += '[';
    for (std::uint64_t position = 0; position < length; ++position) {
      const Child& run = shape.run_at(position);
      const bool is_required = position < shape.rules.size.least;
      if (!is_required && out_.size() > max_smallest_bytes) break;
      const std::size_t before = out_.size();
      append_comma_unless_first(out_);
      const std::size_t start = out_.size();
      write(position, run);
      if (!shape.is_unique || length == 1) continue;
      if (!random_.make_distinct(run.slot, start, unlimited, position < needed, earlier) && !is_required) {
        out_.resize(before);
        break;
      }
    }
    out_ += ']';
  }

  void child_turn(const Child& child, std::uint64_t number) {
    const std::vector<Turn>& turns = graph_[child.slot].turns;
    if (child.is_route && number < turns.size() && !saves_bytes()) return turn(child.slot, turns[number]);
    plain(child.slot);
  }

  void object_turn(const Shape& shape, std::uint64_t number) {
    const auto is_wanted = [&](const Child& member) { return member.turns.contains(number) && !saves_bytes(); };
    object(shape, shape.children, is_wanted, [&](const Child& member) {
      child_turn(member, member.turns.contains(number) ? number - member.turns.least : unlimited);
    });
  }

  void array_turn(const Shape& shape, std::uint64_t number) {
    std::uint64_t length = shape.rules.size.least;
    for (const Child& run : shape.children) {
      if (!run.turns.contains(number)) continue;
      const std::uint64_t each = items_in_turn(shape, index_of(shape, run));
      const std::uint64_t left = run.is_route ? graph_[run.slot].turns.size() - number * each : 1;
      length = std::max(length, start_of(shape, run) + std::min(each, left));
    }
    array(shape, length, shape.rules.size.least, [&](std::uint64_t position, const Child& run) {
      const std::uint64_t each = items_in_turn(shape, index_of(shape, run));
      const std::uint64_t nth = position - start_of(shape, run);
      child_turn(run, nth < each ? number * each + nth : unlimited);
    });
  }

  const Graph& graph_;
  std::string& out_;
  RandomWriter random_;
  bool is_smallest_;
};

}  // namespace

std::string smallest_value(const Graph& graph, SlotId id) {
  std::string text;
  OrderedWriter(graph, text, true).plain(id);
  return text;
}

std::string plain_value(const Graph& graph, SlotId id) {
  std::string text;
  OrderedWriter(graph, text).plain(id);
  return text;
}

std::string value_at_turn(const Graph& graph, SlotId id, Turn turn) {
  std::string text;
  OrderedWriter(graph, text).turn(id, turn);
  return text;
}

RoutedDocument document_with(const Graph& graph, SlotId id, const Shape& shape) {
  std::vector<Step> steps;
  for (std::optional<Step> step = graph[id].route; step; step = graph[step->slot].route) steps.push_back(*step);
  std::ranges::reverse(steps);
  RoutedDocument document;
  document.offset = OrderedWriter(graph, document.text).route(steps, shape);
  return document;
}

}  // namespace jostle::schema::make

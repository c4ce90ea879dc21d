#include "schema/make/random_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "schema/make/containers.hpp"
#include "schema/make/numbers.hpp"
#include "schema/make/strings.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::uint32_t max_random_depth = 24;
constexpr std::uint64_t usual_member_bytes = 32;
constexpr std::uint64_t max_usual_items = 6;
constexpr std::uint64_t max_discarded_bytes = 32U << 20;

/// Each element that fills a large array gets up to this much more than it needs.
constexpr std::uint64_t max_filling_share = 600;

std::uint64_t bytes_to_add(const Graph& graph, const Child& member) {
  return member.key.size() + 1 + graph[member.slot].least;
}

void take_off(std::uint64_t& spare, std::uint64_t bytes) { spare -= std::min(spare, bytes); }

}  // namespace

const Shape& RandomWriter::choose_shape(const Slot& slot, std::uint64_t room, bool fills) {
  const Shape* chosen = &slot.shapes[slot.smallest];
  const std::size_t count = slot.shapes.size();
  if (count == 1) return *chosen;
  std::size_t start = random_.below(count);
  if (slot.shapes[start].form == Form::example || slot.shapes[start].rules.types == type::null)
    start = random_.below(count);
  for (std::size_t step = 0; step < count; ++step) {
    const Shape& shape = slot.shapes[(start + step) % count];
    if (shape.least > room && (is_strict_ || shape.has_children())) continue;
    if (!fills || shape.capacity >= room) return shape;
    if (shape.capacity > chosen->capacity) chosen = &shape;
  }
  return *chosen;
}

void RandomWriter::value(SlotId id, std::uint64_t room) {
  const Slot& slot = graph_[id];
  if (depth_ >= max_random_depth) room = slot.least;
  const Shape& shape = choose_shape(slot, room, false);
  if (!shape.has_children()) return scalar(slot, shape, room);
  ++depth_;
  if (shape.form == Form::object) {
    object(shape, room);
  } else {
    array(shape, room, false);
  }
  --depth_;
}

void RandomWriter::fill(SlotId id, std::uint64_t room) {
  const Slot& slot = graph_[id];
  if (depth_ >= max_random_depth) return value(id, room);
  const Shape& shape = choose_shape(slot, room, true);
  ++depth_;
  if (shape.form == Form::object) {
    fill_object(shape, room);
  } else if (shape.form == Form::array) {
    array(shape, room, true);
  } else if (shape.takes_any_words) {
    out_ += '"';
    append_words(std::min(room - 2, shape.rules.size.most), random_, out_);
    out_ += '"';
  } else {
    scalar(slot, shape, room);
  }
  --depth_;
}

void RandomWriter::scalar(const Slot& slot, const Shape& shape, std::uint64_t room) {
  const std::size_t start = out_.size();
  const bool is_fresh = (shape.form == Form::string || shape.form == Form::number) && random_.next() % 16 != 0;
  if (!is_fresh) {
    out_ += shape.values[random_.below(shape.values.size())];
  } else if (shape.form == Form::string) {
    append_random_string(graph_.schema, slot, shape, random_, is_wide_, out_);
  } else {
    append_random_number(graph_.schema, slot, shape, random_, is_wide_, out_);
  }
  if (out_.size() - start <= room + (is_strict_ ? 0 : max_filling_share)) return;
  out_.resize(start);
  out_ += shape.values[shape.shortest];
}

void RandomWriter::child(SlotId id, std::uint64_t share, std::uint64_t& spare, bool fills) {
  const std::uint64_t least = graph_[id].least;
  const std::size_t start = out_.size();
  if (fills) {
    fill(id, least + std::min(share, spare));
  } else {
    value(id, least + std::min(share, spare));
  }
  take_off(spare, out_.size() - start - least);
}

void RandomWriter::object(const Shape& shape, std::uint64_t room) {
  std::uint64_t spare = room - shape.least;
  // Out of 1024: most of the optional members, or as many as there is room for.
  const std::uint64_t chance = std::min<std::uint64_t>(
      700, 1024 * spare / usual_member_bytes / std::max<std::uint64_t>(shape.optional_count, 1));
  const std::uint64_t expected = shape.required_count + shape.optional_count * chance / 1024;
  const std::uint64_t share = std::max(3 * spare / (expected + 2), usual_member_bytes);
  const auto is_wanted = [&](const Child& member) {
    if (random_.next() % 1024 >= chance) return false;
    const std::uint64_t cost = bytes_to_add(graph_, member);
    if (cost > spare) return false;
    spare -= cost;
    return true;
  };
  out_ += '{';
  write_members(shape, shape.children, out_, is_wanted,
                [&](const Child& member) { child(member.slot, share, spare, false); });
  out_ += '}';
}

/// One of those that can hold most of the room. Null if none is sure to have a place.
const Child* RandomWriter::largest_member(const Shape& shape, std::uint64_t room) {
  const auto holds = [&](const Child& member) { return std::min(graph_[member.slot].capacity, room); };
  const bool has_free_count = shape.required_count + shape.optional_count <= shape.rules.size.most;
  const Child* largest = nullptr;
  for (std::size_t step = 0, start = random_.next() % 1024; step < shape.children.size(); ++step) {
    const Child& member = shape.children[(start + step) % shape.children.size()];
    const bool may_add =
        member.presence == Presence::optional && has_free_count && bytes_to_add(graph_, member) <= room - shape.least;
    if (member.presence != Presence::required && !may_add) continue;
    if (largest == nullptr || holds(member) > holds(*largest)) largest = &member;
  }
  return largest;
}

/// One member takes all that the others leave, so it is written last.
void RandomWriter::fill_object(const Shape& shape, std::uint64_t room) {
  std::uint64_t spare = room - shape.least;
  const auto cost_of = [&](const Child& member) { return bytes_to_add(graph_, member); };
  const Child* const largest = largest_member(shape, room);
  const Child* const open =
      shape.open_member && shape.rules.size.most == unlimited ? &shape.children[*shape.open_member] : nullptr;
  if (largest != nullptr && largest->presence == Presence::optional) spare -= cost_of(*largest);
  const bool needs_all = open == nullptr && largest != nullptr && graph_[largest->slot].capacity < room;
  const std::uint64_t share = needs_all ? unlimited : std::min(spare / (shape.children.size() + 1), max_filling_share);
  const auto is_wanted = [&](const Child& member) {
    if (&member == largest) return true;
    if (cost_of(member) > std::min(share, spare) || (!needs_all && random_.below(2) == 0)) return false;
    spare -= cost_of(member);
    return true;
  };
  out_ += '{';
  const std::uint64_t count = write_members(shape, shape.children, out_, is_wanted, [&](const Child& member) {
    if (&member != largest) return child(member.slot, share, spare, needs_all);
    out_.resize(out_.size() - member.key.size());
    if (out_.back() == ',') out_.pop_back();
  });
  if (open != nullptr && spare > usual_member_bytes) {
    const std::size_t start = out_.size();
    add_open_members(shape, *open, count, spare);
    take_off(spare, out_.size() - start);
  }
  if (largest != nullptr) {
    append_comma_unless_first(out_);
    out_ += largest->key;
    child(largest->slot, spare, spare, true);
  }
  out_ += '}';
}

void RandomWriter::add_open_members(const Shape& shape, const Child& model, std::uint64_t count, std::uint64_t spare) {
  for (; count < shape.rules.size.most; ++count) {
    std::string key(1, '"');
    expand_outline("%w-", random_, key);
    key.append(std::to_string(count)).append("\":");
    const std::uint64_t cost = key.size() + 1 + graph_[model.slot].least;
    if (cost > spare) return;
    spare -= cost;
    append_comma_unless_first(out_);
    out_ += key;
    child(model.slot, random_.below(max_filling_share), spare, false);
  }
}

std::uint64_t RandomWriter::filling_share(std::uint64_t fair, std::uint64_t spare) {
  return spare < max_filling_share ? spare : std::max(fair, random_.below(max_filling_share));
}

void RandomWriter::array(const Shape& shape, std::uint64_t room, bool fills) {
  const Range size = shape.rules.size;
  std::uint64_t spare = room - shape.least;
  const std::uint64_t count =
      fills
          ? size.most
          : std::min(size.most, size.least + random_.below(2 + std::min(spare / usual_member_bytes, max_usual_items)));
  Hashes earlier;
  out_ += '[';
  for (std::uint64_t position = 0; position < count; ++position) {
    const SlotId id = shape.run_at(position).slot;
    const std::uint64_t least = graph_[id].least;
    const bool is_required = position < size.least;
    const std::uint64_t cost = is_required ? 0 : least + (position > 0 ? 1 : 0);
    if (cost > spare) break;
    spare -= cost;
    const std::uint64_t fair = spare / (count - position);
    const bool must_fill = fills && (fair > usual_member_bytes || spare < max_filling_share);
    const std::uint64_t share = fills ? filling_share(fair, spare) : 2 * fair;
    const std::size_t before = out_.size();
    const std::uint64_t most = least + spare;
    append_comma_unless_first(out_);
    const std::size_t start = out_.size();
    child(id, share, spare, must_fill);
    if (!shape.is_unique || count == 1) continue;
    if (!make_distinct(id, start, std::min(most, least + max_filling_share), is_required, earlier) && !is_required) {
      out_.resize(before);
      break;
    }
    spare = most - std::min<std::uint64_t>(most, out_.size() - start);
  }
  out_ += ']';
}

bool RandomWriter::make_distinct(SlotId id, std::size_t start, std::uint64_t room, bool is_required, Hashes& earlier) {
  const bool was_wide = is_wide_;
  // The last of n values is drawn once in n times.
  const std::uint64_t tries = is_required || is_strict_ ? 50 + 20 * earlier.size() : 3;
  bool is_new = earlier.insert(hash(std::string_view(out_).substr(start))).second;
  for (std::uint64_t tried = 0; !is_new && tried < tries && discarded_bytes_ < max_discarded_bytes; ++tried) {
    discarded_bytes_ += 16 + out_.size() - start;
    out_.resize(start);
    is_wide_ = tried > 1 || earlier.size() > 50;
    value(id, std::min(room, graph_[id].least + 8 * (tried + 1)));
    is_new = earlier.insert(hash(std::string_view(out_).substr(start))).second;
  }
  is_wide_ = was_wide;
  return is_new;
}

}  // namespace jostle::schema::make

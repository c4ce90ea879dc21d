#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>

#include "base/random.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

/// Appends random values. A room is a number of bytes, and is at least what the smallest value takes.
class RandomWriter {
 public:
  /// A strict one keeps within each room. For another, a room only guides the size of containers.
  RandomWriter(const Graph& graph, Random random, std::string& out, bool is_strict = false)
      : graph_(graph), random_(random), out_(out), is_strict_(is_strict) {}

  void value(SlotId id, std::uint64_t room);

  /// Takes as much of the room as the schema lets it.
  void fill(SlotId id, std::uint64_t room);

  using Hashes = std::unordered_set<std::uint64_t>;

  /// Replaces the element that was written from `start` on, if its array has it already. False if no other is found.
  bool make_distinct(SlotId id, std::size_t start, std::uint64_t room, bool is_required, Hashes& earlier);

 private:
  const Shape& choose_shape(const Slot& slot, std::uint64_t room, bool fills);
  void scalar(const Slot& slot, const Shape& shape, std::uint64_t room);
  void object(const Shape& shape, std::uint64_t room);
  const Child* largest_member(const Shape& shape, std::uint64_t room);
  std::uint64_t filling_share(std::uint64_t fair, std::uint64_t spare);
  void fill_object(const Shape& shape, std::uint64_t room);
  void array(const Shape& shape, std::uint64_t room, bool fills);
  void add_open_members(const Shape& shape, const Child& model, std::uint64_t count, std::uint64_t spare);

  /// Writes a child with a share of the spare bytes, and takes off what it has used.
  void child(SlotId id, std::uint64_t share, std::uint64_t& spare, bool fills);

  const Graph& graph_;
  Random random_;
  std::string& out_;
  bool is_strict_;
  bool is_wide_ = false;  ///< While it looks for a value that differs from others.
  std::uint32_t depth_ = 0;
  std::uint64_t discarded_bytes_ = 0;
};

}  // namespace jostle::schema::make

#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/formats.hpp"
#include "schema/make/pattern_strings.hpp"
#include "schema/make/rules.hpp"
#include "schema/make/themes.hpp"

// A schema, solved. A slot is a place for a value, and each of its shapes is one way to fill it: a type, and a branch
// of every choice. Whatever is written by following the shapes is valid, so writing needs no search.
namespace jostle::schema::make {

using SlotId = std::uint32_t;

inline constexpr std::uint64_t max_smallest_bytes = 16U << 20;
inline constexpr std::uint32_t max_smallest_depth = 200;

/// No boundary is visited that takes more.
inline constexpr std::uint64_t max_boundary_bytes = 128U << 10;

enum class Presence : std::uint8_t { required, optional, forbidden };

/// A member, or a run of elements.
struct Child {
  SlotId slot = 0;
  std::string name;
  std::string key;        ///< The name in JSON, with the colon.
  std::uint64_t end = 0;  ///< The position after the run.
  Presence presence = Presence::optional;
  bool is_made_up = false;  ///< The schema allows the name without declaring it.
  bool is_in_smallest = false;

  bool is_route = false;  ///< The systematic values of its slot are written here, and nowhere else.
  Range turns{1, 0};      ///< Those of the shape's that it takes part in.
};

/// The numbers `k * step / 10^decimals`, for each k from `first` to `last`.
struct Grid {
  std::int64_t first = 0;
  std::int64_t last = -1;
  std::int64_t step = 1;
  int decimals = 0;
};

enum class Form : std::uint8_t { listed, example, constant, number, string, array, object };

/// A shape is used only if its slot has none of an earlier tier.
enum class Tier : std::uint8_t {
  usual,
  unintended,   ///< Such as null for a schema with `properties` and no `type`.
  last_resort,  ///< With a real host or path. Only if there would be no document otherwise.
};

/// What each pass over the graph reads comes first, since a large graph does not fit the processor's caches.
struct Shape {
  Form form = Form::listed;
  Tier tier = Tier::usual;
  std::uint32_t depth = 0;          ///< Of its smallest value.
  std::uint64_t least = unlimited;  ///< The bytes of that value.
  std::vector<std::string> values;  ///< In JSON, unless it has children: an ordinary one, and then the boundaries.
  std::vector<Child> children;
  std::size_t shortest = 0;
  std::uint64_t capacity = 0;       ///< Roughly the bytes of its largest value.
  std::uint64_t content_turns = 0;  ///< The systematic values that are about its children. Boundaries follow.
  std::uint64_t turns = 0;

  Rules rules;

  Grid grid;
  Grid ordinary;             ///< The part of the grid that most random numbers come from.
  bool needs_check = false;  ///< For a random number.

  std::vector<const Pattern*> patterns;
  std::vector<const PatternStrings*> samplers;  ///< One for each pattern.
  std::vector<const StringFormat*> formats;
  std::string_view outline;  ///< Empty unless its texts tend to fit.
  bool takes_any_words = false;
  bool has_no_safe_value = false;

  std::vector<std::size_t> smallest_members;  ///< The indices of those that have `is_in_smallest`.
  bool is_unique = false;
  std::optional<std::size_t> open_member;  ///< A made-up one that may be repeated with any number after its name.
  std::vector<SlotId> breaches;            ///< For values that break only a `not` or a `oneOf`.

  std::uint64_t required_count = 0;
  std::uint64_t optional_count = 0;

  bool has_children() const { return form == Form::array || form == Form::object; }
  const Child& run_at(std::uint64_t position) const;
};

/// One systematic value of a slot.
struct Turn {
  std::uint32_t shape = 0;
  std::uint32_t number = 0;
};

/// The way to a slot from the one before it.
struct Step {
  SlotId slot = 0;
  std::uint32_t shape = 0;
  std::uint32_t child = 0;
};

struct Slot {
  Terms terms;
  const Theme* theme = nullptr;
  std::vector<Shape> shapes;  ///< None if no value can be made.
  std::vector<Turn> turns;
  std::size_t smallest = 0;
  std::uint64_t least = unlimited;
  std::uint32_t depth = 0;
  std::uint64_t capacity = 0;
  std::optional<SlotId> obstacle;  ///< A member or element that a value would need, and that has no value.
  bool is_too_large = false;
  bool has_unsafe_values = false;
  bool has_unfound_values = false;  ///< Some rules gave no string or number, though they may have one.

  std::optional<Step> route;
};

inline constexpr SlotId root_slot = 0;

/// It refers to the schema.
struct Graph {
  const Schema& schema;
  std::deque<Slot> slots;
  std::vector<SlotId> routed;  ///< Those that a document can have, the nearest to the root first.
  bool is_incomplete = false;  ///< The effort was used up.
  Alphabets alphabets;
  std::map<const Pattern*, PatternStrings> samplers;

  const Slot& operator[](SlotId id) const { return slots[id]; }
  const PatternStrings& sampler_for(const Pattern& pattern);
};

struct GraphOptions {
  bool with_breaches = false;
  const json::Document* fixture = nullptr;  ///< Its values stand in where none is found, in place of a last resort.
};

Graph solve(const Schema& schema, const GraphOptions& options);

/// The steps of solve() after the shapes are found. The first drops those that have no finite value.
void measure(Graph& graph, bool allows_last_resort);
void plan_turns(Graph& graph);

/// An array's systematic values have this many elements in its last run.
inline constexpr std::uint64_t items_per_turn = 4;
std::uint64_t items_in_turn(const Shape& array, std::size_t run);

}  // namespace jostle::schema::make

#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api_description/description.hpp"
#include "finding/setup.hpp"
#include "json/fresh_value.hpp"
#include "service/http/paths.hpp"
#include "target/script.hpp"

namespace jostle::service {

/// Where the value of a parameter or a member comes from.
struct Supply {
  enum class Kind : std::uint8_t {
    given,     ///< An example's or the schema's.
    fresh,     ///< A new one for each request, which nothing has.
    produced,  ///< By another operation.
    left_out,
  };

  Kind kind = Kind::given;
  std::size_t producer = 0;
  target::Fill::From from = target::Fill::From::reply;
  std::string pointer;
  std::string value;    ///< As JSON: the given one, or one that the producer has given. It may be empty for that.
  bool is_own = false;  ///< What it names is made anew each time, so the run may change and delete it.
  json::FreshForm form = json::FreshForm::same_length;  ///< Of a fresh one.

  bool is_same(const Supply& other) const {
    return kind == other.kind && producer == other.producer && from == other.from && pointer == other.pointer;
  }
};

/// One of the resources that an operation makes for a script.
struct Instance {
  std::size_t operation = 0;
  unsigned copy = 0;

  auto operator<=>(const Instance&) const = default;
};

/// One that brings a resource into the state that a later request needs.
struct EarlierRequest {
  std::size_t operation = 0;
  std::optional<std::string> body;  ///< In place of its recipe's.

  auto operator<=>(const EarlierRequest&) const = default;
};

/// A request to one operation, with what it needs from others.
struct Recipe {
  std::size_t operation = 0;
  target::Step step;                            ///< Its fills do not have their steps yet.
  std::vector<std::optional<Instance>> makers;  ///< For each fill.
  std::vector<Supply> path;                     ///< For each parameter of the path,
  std::vector<std::size_t> path_fills;          ///< and the index of its fill, unless it is given.
  std::vector<target::Fill> unique;  ///< Further fills, for when the engine does not keep the members unique.
  finding::Uniqueness uniqueness;    ///< Of those members.
  std::vector<target::IdPlace> id_places;
  std::vector<EarlierRequest> earlier;
  bool wants_plain = false;  ///< Its producers are sent their plain bodies.

  // Once it has worked.
  std::optional<std::string> plain_body;  ///< Before optional members were added.
  target::Reply reply;
  std::vector<std::string> changing;  ///< Pointers to the values of the reply that were others the next time.
  bool makes_own = false;             ///< Each request makes something new.
  bool uses_up = false;               ///< A resource takes it only once.
};

/// All that is known of a service's operations. The vectors, but for `shared_reads`, have an entry for each.
struct Catalogue {
  explicit Catalogue(const api_description::Description& described);

  const api_description::Description& description;
  std::vector<std::string> names;
  std::vector<PathShape> shapes;
  std::vector<std::optional<Recipe>> recipes;  ///< Of those that have worked. None needs one that worked after it.
  /// The operations on each path, in their order.
  std::map<std::vector<std::string>, std::vector<std::size_t>> by_path;
  std::vector<std::vector<std::size_t>> takers;  ///< Those whose recipes need something that it makes.
  std::vector<std::vector<std::size_t>> about;   ///< Those whose paths end in the id of what it makes.
  std::vector<std::size_t>
      shared_reads;  ///< The GETs that have worked without an id, on a path that nothing writes to.
  /// What offers_of() has found, by the operation and the stems of a name. A recipe that has worked never changes.
  mutable std::map<std::pair<std::size_t, std::string>, std::vector<Supply>> offers;

  /// For an operation that has none yet.
  void add(Recipe recipe);

  std::size_t size() const { return shapes.size(); }
  const api_description::Operation& operator[](std::size_t index) const { return description.operations[index]; }
  const Recipe& recipe(std::size_t index) const { return recipes.at(index).value(); }
  const std::vector<std::size_t>& on_path_of(std::size_t index) const { return by_path.at(shapes[index].segments); }
};

}  // namespace jostle::service

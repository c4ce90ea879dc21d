#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json/compare.hpp"
#include "json/document.hpp"
#include "schema/number.hpp"
#include "schema/pattern.hpp"

// A compiled JSON Schema: plain nodes, with every draft in the form of 2020-12 and every reference resolved.
namespace jostle::schema {

using NodeId = std::uint32_t;

enum class Draft : std::uint8_t { v4, v6, v7, v2019, v2020 };

/// A set of types. The type "number" is `integer | fraction`.
using Types = std::uint8_t;
namespace type {
inline constexpr Types null = 1, boolean = 2, integer = 4, fraction = 8, string = 16, array = 32, object = 64;
inline constexpr Types number = integer | fraction, any = 127;
}  // namespace type

enum class Keyword : std::uint8_t {
  never,  ///< The schema `false`.
  type,
  constant,
  enumeration,
  minimum,  ///< Also the exclusive one.
  maximum,
  multiple_of,
  min_length,
  max_length,
  pattern,
  format,
  prefix_items,
  items,
  min_items,
  max_items,
  unique_items,
  contains,
  min_contains,
  max_contains,
  unevaluated_items,
  properties,
  pattern_properties,
  additional_properties,
  property_names,
  required,
  dependent_required,
  dependent_schemas,
  min_properties,
  max_properties,
  unevaluated_properties,
  ref,
  all_of,
  any_of,
  one_of,
  negation,
  condition,
  then,
  otherwise,
};

/// Counts that are larger than this become this.
inline constexpr std::uint64_t unlimited = std::uint64_t{1} << 62;

struct Bound {
  Number value;
  bool is_exclusive = false;
};

struct Property {
  std::string name;  ///< Unescaped, as all names here are.
  NodeId schema;
};

struct PatternProperty {
  const Pattern* pattern;
  NodeId schema;
};

struct Dependency {
  std::string name;
  std::vector<std::string> required;
};

struct HashedValue {
  std::uint64_t hash;  ///< Its rounded_hash().
  json::Value value;
};

class BranchIndex;

/// One schema. A field that it does not set allows everything. Lists are in the order of the file.
struct Node {
  bool is_false = false;
  bool is_loop = false;  ///< A false node that stands where a branch led back to itself. Reaching it is unclear.
  Types types = type::any;
  bool integer_is_plain = false;  ///< In draft 4, `1.0` is no integer.
  std::optional<json::Value> constant;
  std::optional<std::vector<json::Value>> enumeration;
  std::vector<HashedValue> enumeration_by_hash;  ///< Sorted. Empty for a short list.

  std::optional<Bound> minimum;  ///< The stricter of `minimum` and `exclusiveMinimum`.
  std::optional<Bound> maximum;
  std::optional<Number> multiple_of;

  std::uint64_t min_length = 0;  ///< In code points.
  std::uint64_t max_length = unlimited;
  const Pattern* pattern = nullptr;
  std::string format;

  std::vector<NodeId> prefix_items;
  std::optional<NodeId> items;  ///< For the elements after those.
  std::uint64_t min_items = 0;
  std::uint64_t max_items = unlimited;
  bool unique_items = false;
  std::optional<NodeId> contains;
  std::uint64_t min_contains = 1;
  std::uint64_t max_contains = unlimited;
  bool contains_evaluates = false;  ///< Since 2020-12, `unevaluated_items` skips what `contains` matched.
  std::optional<NodeId> unevaluated_items;

  std::vector<Property> properties;
  std::vector<std::uint32_t> properties_by_name;  ///< Indices, for property().
  std::vector<PatternProperty> pattern_properties;
  std::optional<NodeId> additional_properties;
  std::optional<NodeId> property_names;
  std::vector<std::string> required;
  std::vector<Dependency> dependent_required;
  std::vector<Property> dependent_schemas;
  std::uint64_t min_properties = 0;
  std::uint64_t max_properties = unlimited;
  std::optional<NodeId> unevaluated_properties;

  /// These apply to the same value as the node, and never lead back to it without entering a member or an element.
  /// `refs` works like `all_of`. It has dynamic references too: a schema is compiled once for each dynamic scope.
  std::vector<NodeId> refs;
  std::vector<NodeId> all_of;
  std::vector<NodeId> any_of;
  std::vector<NodeId> one_of;
  std::shared_ptr<const BranchIndex> any_of_index;  ///< Null unless the list is long.
  std::shared_ptr<const BranchIndex> one_of_index;
  std::optional<NodeId> negation;
  std::optional<NodeId> condition;
  std::optional<NodeId> then;  ///< Only with a condition.
  std::optional<NodeId> otherwise;

  std::vector<json::Value> examples;  ///< With OpenAPI's `example`. Like the default, they need not be valid.
  std::optional<json::Value> default_value;
  std::string title;
  std::string content_encoding;
  std::string content_media_type;
  bool read_only = false;
  bool write_only = false;
  bool is_ignored = false;  ///< Stands for a `readOnly` member of a request: any value is valid, and none is made.
  bool deprecated = false;

  json::Value source{};                                     ///< As it is written, for any other keyword.
  std::vector<std::pair<Keyword, json::TokenId>> keywords;  ///< Each that it has, with its value in that document.

  std::string_view holder;  ///< The keyword under which it was first met.

  /// The schema that `properties` has for a name. Logarithmic.
  std::optional<NodeId> property(std::string_view name) const;
};

/// A JSON or YAML file that holds schemas.
struct File {
  std::string name;
  json::Document document;
  std::vector<std::uint32_t> lines;  ///< For YAML, the line of each token.
};

struct Place {
  std::string file;
  std::uint64_t line = 0;
  std::string pointer;
  std::string keyword;   ///< As this schema spells it. For `false`, the keyword that holds it, or else "false".
  bool is_main = false;  ///< In the file that the schema starts in.

  /// `#/pointer`, after the file's name unless it is the main one.
  std::string reference() const;

  /// `file:line: #/pointer`, safe to print, to start a message with.
  std::string describe() const;
};

Place place_in(const File& file, json::TokenId token);

/// Made by compile(). It never changes, so threads may share it.
struct Schema {
  NodeId root = 0;
  std::deque<Node> nodes;  ///< They are large, and a vector would move them and need their room twice as it grows.
  std::vector<std::shared_ptr<const File>> files;  ///< The main one is first.
  std::vector<std::unique_ptr<const Pattern>> patterns;
  bool has_formats = false;  ///< If not, a validator that checks them finds the same as one that does not.

  /// The schema with the rules that its draft passes over, and that validators such as Ajv apply all the same: those
  /// beside a `$ref`, those of other drafts, and `nullable`. Null if it has none.
  std::unique_ptr<const Schema> with_ignored_rules;

  const Node& operator[](NodeId id) const { return nodes[id]; }

  /// Where a node, or one of its keywords, is written. Linear in the file at worst, so not for every document.
  Place place(NodeId id, std::optional<Keyword> keyword = std::nullopt) const;
};

}  // namespace jostle::schema

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jostle/error.hpp"

// Documents that are valid by a JSON Schema, or break one of its rules.
//
//     const auto schema = jostle::Schema::from_file("order.schema.json");
//     for (const auto& order : jostle::documents(schema, {.count = 100})) price_order(order.json);
namespace jostle {

namespace detail {
struct SchemaAccess;
}

/// The options `--draft` and `--ref`.
struct SchemaOptions {
  std::string draft = "2020-12";    ///< For a schema without `$schema`. Or "4", "6", "7" or "2019-09".
  std::vector<std::string> refs{};  ///< Each is `URI=PATH`: where the references under that prefix lie.
};

/// A compiled schema. It never changes, is cheap to copy, and threads may share it. Compiling is about linear in the
/// text, and downloads nothing. It throws Error with the place if the schema is malformed or a reference leads nowhere.
class Schema {
 public:
  /// From JSON or YAML. Relative references start in the current folder.
  explicit Schema(std::string_view text, const SchemaOptions& options = {});

  /// From `FILE` or `FILE#POINTER`.
  static Schema from_file(std::string_view location, const SchemaOptions& options = {});

 private:
  friend struct detail::SchemaAccess;
  struct Compiled;
  explicit Schema(std::shared_ptr<const Compiled> compiled);

  std::shared_ptr<const Compiled> compiled_;
};

/// Each field is the `jostle generate` option of the same name.
struct DocumentOptions {
  std::uint64_t count = 10;
  std::optional<std::uint64_t> seed{};  ///< Without one, documents() takes 0.
  std::optional<std::uint64_t> size{};
  bool invalid = false;
};

/// The fields of a line of `--explain`. All but the first are empty for a valid document.
struct SchemaDocument {
  std::string json{};
  std::string keyword{};  ///< Of the rule that it breaks.
  std::string rule{};     ///< That rule's place in the schema.
  std::string pointer{};  ///< To the value that breaks it.
};

/// What `jostle generate --schema` prints. Throws Error, with the place in the schema, if no such document can be made.
std::vector<SchemaDocument> documents(const Schema& schema, const DocumentOptions& options = {});

/// What `jostle mutate --schema` prints: the fixture with one edit each, the most ordinary first unless there is a
/// seed. Fewer come if fewer exist. Each costs a validation of the fixture. Throws Error if the fixture is not JSON, or
/// `size` is set.
std::vector<SchemaDocument> edits(const Schema& schema, std::string_view fixture, const DocumentOptions& options = {});

}  // namespace jostle

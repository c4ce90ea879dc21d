#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "schema/compile.hpp"
#include "schema/load/keywords.hpp"
#include "schema/schema.hpp"

// The files of a schema, the identifiers in them, and where a reference leads.
namespace jostle::schema {

struct Dialect {
  Draft draft = Draft::v2020;
  std::uint8_t vocabularies = 0xFF;  ///< A bit for each.
  bool is_openapi = false;           ///< With `nullable`, `discriminator`, and keywords in the forms of other drafts.

  bool has(Vocabulary vocabulary) const { return ((vocabularies >> static_cast<int>(vocabulary)) & 1) != 0; }
};

/// A file, or a schema in it that has a URI of its own.
struct Resource {
  const File* file = nullptr;
  json::TokenId root = json::root;
  std::string uri;
  std::string file_uri;  ///< Of the file's outermost resource.
  Dialect dialect;
  std::map<std::string, json::TokenId> anchors;
  std::map<std::string, json::TokenId> dynamic_anchors;  ///< `$recursiveAnchor` is one with an empty name.
  std::uint16_t number = 0;                              ///< Counted from 1.
};

struct Location {
  Resource* resource = nullptr;
  json::TokenId token = json::root;

  const json::Document& document() const { return resource->file->document; }
  json::Value value() const { return {&document(), token}; }
  Location at(json::TokenId other) const { return {resource, other}; }
};

/// Throws Error with the file, line and pointer.
[[noreturn]] void refuse_at(Location location, std::string_view cause);

/// The member of an object. Nothing for any other value.
std::optional<Location> member_at(Location object, std::string_view name);

/// Unescaped. Throws Error with the place for any other value.
std::string string_at(Location location);

/// JSON, which may have comments, or YAML. Throws Error with the name and line.
File parse_schema_file(std::string text, const std::string& name);

class Resources {
 public:
  explicit Resources(const CompileOptions& options);

  /// Adds the main file, and returns its outermost value.
  Location open(File file);

  /// The schema that a fragment names in the main file. In an OpenAPI document, a pointer may lead through `$ref`.
  Location start_at(const std::string& fragment);

  /// What an object with `$ref` stands for in the end, or else the value itself.
  Location followed(Location value);

  /// The schemas that the main file names, if it is an OpenAPI document.
  std::optional<Location> named_schemas();

  /// The one of them with this name.
  std::optional<Location> named_schema(const std::string& name);

  /// Those of them whose `allOf` refers to the one with this name.
  const std::vector<json::TokenId>& heirs_of(const std::string& name);

  /// Where the string at `reference` leads. Reads the file that it names, unless that is known.
  Location resolve(Location reference);

  /// The same schema with the resource that it lies in or starts.
  Location schema_at(Location location);

  bool is_openapi() const { return resources_.front().dialect.is_openapi; }
  const std::vector<std::shared_ptr<const File>>& files() const { return files_; }

 private:
  using TokenKey = std::pair<const File*, json::TokenId>;

  Resource& add_resource(Resource resource);
  Resource* owner_of(const File* file, json::TokenId token);
  Resource& add_file(File file, const std::string& uri, Dialect dialect);
  Resource& resource_at(const std::string& uri, Location reference);
  std::string path_of(const std::string& uri, Location reference) const;
  std::optional<Location> find_fragment(Resource& resource, const std::string& fragment);
  std::optional<json::TokenId> child_named(Location parent, const std::string& step);
  Dialect dialect_named(Location name);
  void index(Location schema);
  Resource& identify(Location schema);

  Draft default_draft_;
  std::map<std::string, std::string> folders_by_prefix_;
  std::vector<std::shared_ptr<const File>> files_;
  std::deque<Resource> resources_;
  std::map<std::string, Resource*> by_uri_;
  std::map<std::string, Resource*> by_path_;
  /// For each token, the number of its resource if it is a schema that has been indexed.
  std::map<const File*, std::vector<std::uint16_t>> owners_;
  std::size_t indexed_ = 0;
  /// So that many references stay linear.
  std::map<TokenKey, std::unordered_map<std::string, json::TokenId>> children_;
  std::optional<std::map<std::string, std::vector<json::TokenId>>> heirs_;
  std::uint32_t open_dialects_ = 0;
};

}  // namespace jostle::schema

#include "schema/load/resources.hpp"

#include <filesystem>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/relaxed.hpp"
#include "json/string.hpp"
#include "schema/load/meta_schemas.hpp"
#include "schema/load/uri.hpp"
#include "schema/load/yaml.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_uri_bytes = 2000;
constexpr std::size_t max_resources = 20'000;
static_assert(2 * max_resources < UINT16_MAX);
constexpr std::size_t max_indexed_schemas = 1'000'000;
constexpr unsigned max_references_in_a_row = 50;

bool is_true_at(std::optional<Location> location) {
  return location && location->document().text(location->token) == "true";
}

std::string uri_at(Location reference) {
  std::string uri = resolve_uri(reference.resource->uri, string_at(reference));
  if (uri.size() > max_uri_bytes) refuse_at(reference, formatted("the URI has more than {} bytes", max_uri_bytes));
  return uri;
}

/// The schemas of an OpenAPI document do not name their draft.
Dialect dialect_of_file(Location top, Dialect otherwise) {
  const auto version = member_at(top, "openapi");
  const bool is_old =
      version ? top.document().text(version->token).find("3.0") <= 1 : member_at(top, "swagger").has_value();
  if (is_old) return {.draft = Draft::v4, .is_openapi = true};
  otherwise.is_openapi = otherwise.is_openapi || version;
  return otherwise;
}

std::uint8_t vocabularies_in(Location list) {
  unsigned bits = 1U << static_cast<int>(Vocabulary::core);
  for (const Member& member : members_of(list.value())) {
    if (const auto vocabulary = vocabulary_at(member.name)) {
      bits |= 1U << static_cast<int>(*vocabulary);
    } else if (is_true_at(list.at(member.value))) {
      refuse_at(list.at(member.value), "this vocabulary is required, and jostle does not know it");
    }
  }
  return static_cast<std::uint8_t>(bits);
}

void add_anchors(Location schema) {
  Resource& resource = *schema.resource;
  const Draft draft = resource.dialect.draft;
  if (draft < Draft::v2019) return;
  if (const auto anchor = member_at(schema, "$anchor")) resource.anchors.emplace(string_at(*anchor), schema.token);
  if (draft == Draft::v2019) {
    if (schema.token == resource.root && is_true_at(member_at(schema, "$recursiveAnchor"))) {
      resource.dynamic_anchors.emplace("", schema.token);
    }
  } else if (const auto anchor = member_at(schema, "$dynamicAnchor")) {
    resource.anchors.emplace(string_at(*anchor), schema.token);
    resource.dynamic_anchors.emplace(string_at(*anchor), schema.token);
  }
}

std::vector<json::TokenId> subschemas_in(const json::Document& document, const Member& member, Draft draft) {
  // Schemas of earlier drafts often have `$defs` too.
  const KeywordRow* const row = find_keyword(member.name == "$defs" ? "definitions" : member.name, draft);
  if (row == nullptr || row->takes < Takes::schema || !document[member.value].is_container()) return {};
  const bool holds_many = row->takes >= Takes::schemas_by_name || document.kind(member.value) == json::Kind::array;
  return holds_many ? document.children(member.value).to_vector() : std::vector{member.value};
}

}  // namespace

File parse_schema_file(std::string text, const std::string& name) {
  drop_byte_order_mark(text);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool looks_like_json =
      name.ends_with(".json") || (first != std::string::npos && (text[first] == '{' || text[first] == '/'));
  if (!looks_like_json || name.ends_with(".yaml") || name.ends_with(".yml")) return read_yaml(text, name);
  return {name, json::parse(json::strict_form(std::move(text)), name, {.allow_ambiguous = true})};
}

std::optional<Location> member_at(Location object, std::string_view name) {
  if (object.document().kind(object.token) != json::Kind::object) return std::nullopt;
  const auto member = object.document().member(object.token, name);
  return member ? std::optional(object.at(*member)) : std::nullopt;
}

std::string string_at(Location location) {
  const json::Document& document = location.document();
  if (document.kind(location.token) != json::Kind::string) refuse_at(location, "expected a string");
  return json::unescape(document.content(location.token));
}

void refuse_at(Location location, std::string_view cause) {
  fail("{}: {}", place_in(*location.resource->file, location.token).describe(), visible(cause));
}

Resources::Resources(const CompileOptions& options) : default_draft_(options.draft) {
  for (const std::string& ref : options.refs) {
    const std::size_t equals = ref.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == ref.size()) {
      fail("--ref: expected URI=PATH, not '{}'", visible(ref));
    }
    folders_by_prefix_[ref.substr(0, equals)] = ref.substr(equals + 1);
  }
}

Location Resources::open(File file) {
  const std::string uri = file_uri(file.name);
  const Location top{&add_file(std::move(file), uri, {default_draft_})};
  // Since OpenAPI 3.1 they may have identifiers and anchors.
  if (const auto named = named_schemas(); named && top.resource->dialect.draft != Draft::v4) {
    for (const json::TokenId each : top.document().children(named->token)) index(top.at(each));
  }
  return top;
}

Location Resources::start_at(const std::string& fragment) {
  Resource& main = resources_.front();
  std::optional<Location> start = find_fragment(main, fragment);
  if (!start && main.dialect.is_openapi && fragment.starts_with('/')) {
    start = Location{&main};
    for (const std::string& step : json::parse_pointer(fragment)) {
      if (!child_named(*start, step)) start = followed(*start);
      const std::optional<json::TokenId> child = child_named(*start, step);
      start = child ? std::optional(start->at(*child)) : std::nullopt;
      if (!start) break;
    }
  }
  if (!start) fail("{} has nothing at #{}", visible(main.file->name), visible(fragment));
  return *start;
}

Location Resources::followed(Location value) {
  for (unsigned count = 0; const auto reference = member_at(value, "$ref"); ++count) {
    if (count == max_references_in_a_row) refuse_at(*reference, "the references lead only to more references");
    value = resolve(*reference);
  }
  return value;
}

std::optional<Location> Resources::named_schemas() {
  const Location top{&resources_.front()};
  if (!top.resource->dialect.is_openapi) return std::nullopt;
  const auto components = member_at(top, "components");
  const auto named = components ? member_at(*components, "schemas") : member_at(top, "definitions");
  return named && top.document().kind(named->token) == json::Kind::object ? named : std::nullopt;
}

std::optional<Location> Resources::named_schema(const std::string& name) {
  const auto named = named_schemas();
  const auto child = named ? child_named(*named, name) : std::nullopt;
  return child ? std::optional(named->at(*child)) : std::nullopt;
}

const std::vector<json::TokenId>& Resources::heirs_of(const std::string& name) {
  if (heirs_) return (*heirs_)[name];
  heirs_.emplace();
  const auto named = named_schemas();
  for (const Member& heir : named ? members_of(named->value()) : std::vector<Member>()) {
    const auto parts = member_at(named->at(heir.value), "allOf");
    if (!parts) continue;
    for (const json::TokenId part : parts->document().children(parts->token)) {
      const auto reference = member_at(parts->at(part), "$ref");
      if (!reference || parts->document().kind(reference->token) != json::Kind::string) continue;
      const std::string target = string_at(*reference);
      if (target.starts_with("#/")) (*heirs_)[target.substr(target.rfind('/') + 1)].push_back(heir.value);
    }
  }
  return (*heirs_)[name];
}

Location Resources::resolve(Location reference) {
  const std::string text = string_at(reference);
  Resource& resource = without_fragment(text).empty() ? *reference.resource : resource_at(uri_at(reference), reference);
  std::optional<Location> target;
  try {
    target = find_fragment(resource, fragment_of(text));
  } catch (const Error& error) {
    refuse_at(reference, error.what());
  }
  if (!target) refuse_at(reference, formatted("'{}' leads nowhere in {}", excerpt(text, 0, 200), resource.file->name));
  return *target;
}

Location Resources::schema_at(Location location) {
  index(location);
  return {owner_of(location.resource->file, location.token), location.token};
}

Resource& Resources::add_resource(Resource resource) {
  resource.number = static_cast<std::uint16_t>(resources_.size() + 1);
  return resources_.emplace_back(std::move(resource));
}

/// Null unless the token is a schema that has been indexed.
Resource* Resources::owner_of(const File* file, json::TokenId token) {
  const std::uint16_t number = owners_.at(file)[token];
  return number == 0 ? nullptr : &resources_[number - 1U];
}

Resource& Resources::add_file(File file, const std::string& uri, Dialect dialect) {
  files_.push_back(std::make_shared<const File>(std::move(file)));
  Resource& resource = add_resource(Resource{files_.back().get(), json::root, uri, uri});
  owners_[resource.file].resize(resource.file->document.size());
  resource.dialect = dialect_of_file({&resource}, dialect);
  by_uri_.emplace(uri, &resource);
  by_path_.emplace(file_uri(resource.file->name), &resource);
  index({&resource});
  return resource;
}

Resource& Resources::resource_at(const std::string& uri, Location reference) {
  if (const auto known = by_uri_.find(uri); known != by_uri_.end()) return *known->second;
  if (auto text = meta_schema_at(uri)) return add_file({uri, json::parse(std::move(*text), uri)}, uri, {});
  const std::string path = path_of(uri, reference);
  if (const auto known = by_path_.find(file_uri(path)); known != by_path_.end()) return *known->second;
  if (resources_.size() > max_resources) refuse_at(reference, "the schema has too many files");
  return add_file(parse_schema_file(read_file(path), path), uri, reference.resource->dialect);
}

std::string Resources::path_of(const std::string& uri, Location reference) const {
  namespace fs = std::filesystem;
  std::optional<fs::path> path;
  // In this order, a longer prefix comes later.
  for (const auto& [prefix, folder] : folders_by_prefix_) {
    if (uri == without_fragment(prefix)) {
      path = folder;
    } else if (uri.starts_with(prefix)) {
      path = formatted("{}/{}", folder, percent_decoded(uri.substr(prefix.size())));
    }
  }
  const auto beside = path_between(reference.resource->file_uri, uri);
  if (!path && beside) path = fs::path(reference.resource->file->name).parent_path() / *beside;
  if (!path) refuse_at(reference, formatted("{} is never downloaded: say where it lies with --ref URI=PATH", uri));
  const std::string name = path->lexically_normal().generic_string();
  std::error_code ignored;
  if (name.find('\0') != std::string::npos || !fs::is_regular_file(*path, ignored)) {
    refuse_at(reference, formatted("there is no file {}; if it lies elsewhere, give --ref {}=PATH", name, uri));
  }
  return name;
}

std::optional<Location> Resources::find_fragment(Resource& resource, const std::string& fragment) {
  if (!fragment.empty() && !fragment.starts_with('/')) {
    const auto anchor = resource.anchors.find(fragment);
    return anchor == resource.anchors.end() ? std::nullopt : std::optional(Location{&resource, anchor->second});
  }
  Location at{&resource, resource.root};
  for (const std::string& step : json::parse_pointer(fragment)) {
    const std::optional<json::TokenId> child = child_named(at, step);
    if (!child) return std::nullopt;
    Resource* const owner = owner_of(resource.file, *child);
    at = {owner != nullptr ? owner : at.resource, *child};
  }
  return schema_at(at);
}

std::optional<json::TokenId> Resources::child_named(Location parent, const std::string& step) {
  const json::Document& document = parent.document();
  auto& children = children_[{parent.resource->file, parent.token}];
  if (children.empty()) {
    for (const json::TokenId child : document.children(parent.token)) {
      const bool is_member = document.is_member(child);
      children[is_member ? json::unescape(document.content(child - 1)) : std::to_string(children.size())] = child;
    }
  }
  const auto found = children.find(step);
  return found == children.end() ? std::nullopt : std::optional(found->second);
}

Dialect Resources::dialect_named(Location name) {
  const std::string uri = uri_at(name);
  if (const auto draft = draft_at(uri)) return {.draft = *draft, .is_openapi = name.resource->dialect.is_openapi};
  if (uri.starts_with("https://spec.openapis.org/oas/3.")) return {.is_openapi = true};
  if (uri.ends_with("://json-schema.org/schema")) return {default_draft_};
  if (uri.find("://json-schema.org/") != std::string::npos) {
    refuse_at(name, "jostle reads only the drafts 4, 6, 7, 2019-09 and 2020-12");
  }
  if (++open_dialects_ > 8) refuse_at(name, "too many meta-schemas are built on each other");
  Resource& meta = resource_at(uri, name);
  --open_dialects_;
  const auto list = member_at({&meta, meta.root}, "$vocabulary");
  if (!list || meta.dialect.draft < Draft::v2019) return {meta.dialect.draft};
  return {meta.dialect.draft, vocabularies_in(*list)};
}

/// Notes the resource and the anchors of this schema, and of those inside it.
void Resources::index(Location schema) {
  std::uint16_t& owner = owners_.at(schema.resource->file)[schema.token];
  if (owner != 0) return;
  owner = schema.resource->number;  // Its `$schema` may lead back here.
  if (++indexed_ > max_indexed_schemas) refuse_at(schema, "the files have more than a million subschemas");
  schema.resource = &identify(schema);
  owner = schema.resource->number;
  add_anchors(schema);
  for (const Member& member : members_of(schema.value())) {
    for (const json::TokenId inner : subschemas_in(schema.document(), member, schema.resource->dialect.draft)) {
      index(schema.at(inner));
    }
  }
}

Resource& Resources::identify(Location schema) {
  Resource* resource = schema.resource;
  const bool is_top = schema.token == json::root;
  // Before OpenAPI 3.1 there are no identifiers, and generators leave `id` behind as a mere label.
  if (resource->dialect.is_openapi && resource->dialect.draft == Draft::v4) return *resource;
  const auto dialect_name = member_at(schema, "$schema");
  const bool may_start = is_top || member_at(schema, "$id") || member_at(schema, "id");
  const Dialect dialect = dialect_name && may_start ? dialect_named(*dialect_name) : resource->dialect;
  if (is_top) resource->dialect = dialect;
  const auto id = member_at(schema, dialect.draft == Draft::v4 ? "id" : "$id");
  if (!id || (!is_top && dialect.draft <= Draft::v7 && member_at(schema, "$ref"))) return *resource;
  const std::string uri = uri_at(*id);
  if (is_top) {
    resource->uri = resource->file_uri = uri;
  } else if (uri != resource->uri) {
    if (resources_.size() > max_resources) refuse_at(*id, "the schema has too many identifiers");
    resource = &add_resource(Resource{resource->file, schema.token, uri, resource->file_uri, dialect});
  }
  by_uri_.emplace(uri, resource);
  resource->anchors.emplace(fragment_of(string_at(*id)), schema.token);
  return *resource;
}

}  // namespace jostle::schema

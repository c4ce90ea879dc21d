#include "schema/compile.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <memory_resource>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/branch_index.hpp"
#include "schema/load/direction.hpp"
#include "schema/load/discriminators.hpp"
#include "schema/load/loops.hpp"
#include "schema/load/node_reader.hpp"
#include "schema/load/resources.hpp"
#include "schema/load/uri.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_compiled_bytes = 200U << 20;

/// The outermost schema with each dynamic anchor, on the way from the root.
using DynamicScope = std::map<std::string, Location>;

class Compiler final : Links {
 public:
  Compiler(Resources& resources, bool reads_ignored_rules)
      : resources_(resources), reads_ignored_rules_(reads_ignored_rules) {}

  bool has_met_ignored_rule() const { return has_met_ignored_rule_; }

  Schema run(const std::string& fragment) {
    subschema(resources_.start_at(fragment), "");
    std::vector<Discriminator> discriminators;
    for (; !pending_.empty(); pending_.pop_front()) {
      const Pending next = pending_.front();
      scope_ = next.scope;
      Node node = read_node(next.schema, *this);
      node.holder = next.holder;
      store(next.id, std::move(node));
      if (auto found = read_discriminator(next.schema, next.id, resources_, *this))
        discriminators.push_back(std::move(*found));
    }
    schema_.files = resources_.files();
    apply_discriminators(schema_, discriminators);
    cut_loops(schema_);
    if (resources_.is_openapi()) apply_direction(schema_, direction_at(fragment));
    index_branches(schema_);
    return std::move(schema_);
  }

 private:
  struct Pending {
    NodeId id;
    Location schema;
    std::size_t scope;
    std::string_view holder;
  };

  void spend(std::size_t bytes, Location where) {
    spent_ += bytes;
    if (spent_ > max_compiled_bytes) refuse_at(where, "the schema is too large to compile");
  }

  NodeId subschema(Location schema, std::string_view holder) override {
    schema = resources_.schema_at(schema);
    const std::size_t scope = scope_in(schema);
    const auto [entry, is_new] = ids_.emplace(std::tuple(schema.resource, schema.token, scope), next_id_);
    if (is_new) {
      // A schema is copied for each dynamic scope, and with it all that it lists.
      spend(1024 + (scope == 0 ? 0 : schema.document().text(schema.token).size()), schema);
      pending_.push_back({next_id_++, schema, scope, holder});
    }
    return entry->second;
  }

  NodeId added(Node node) override {
    store(next_id_, std::move(node));
    return next_id_++;
  }

  /// A node is large, so a pending one gets no room yet: the schema may still be refused.
  void store(NodeId id, Node node) {
    if (id >= schema_.nodes.size()) schema_.nodes.resize(id + std::size_t{1});
    schema_.has_formats = schema_.has_formats || !node.format.empty();
    schema_.nodes[id] = std::move(node);
  }

  NodeId referred(Location reference, std::string_view keyword) override {
    const Location target = resources_.resolve(reference);
    const std::string anchor = fragment_of(json::unescape(reference.document().content(reference.token)));
    const bool is_dynamic = keyword != "$ref" && anchor.empty() == (keyword == "$recursiveRef") &&
                            target.resource->dynamic_anchors.contains(anchor);
    const auto outermost = scopes_[scope_].find(anchor);
    return subschema(is_dynamic && outermost != scopes_[scope_].end() ? outermost->second : target, keyword);
  }

  const Pattern* pattern(const std::string& source, Location written) override {
    const Pattern*& known = patterns_[source];
    if (known != nullptr) return known;
    try {
      known = schema_.patterns.emplace_back(std::make_unique<const Pattern>(source)).get();
    } catch (const Error& error) {
      refuse_at(written, error.what());
    }
    spend(known->memory(), written);
    return known;
  }

  bool reads_ignored_rule() override {
    has_met_ignored_rule_ = true;
    return reads_ignored_rules_;
  }

  /// The current scope, with the dynamic anchors of the schema's resource that it lacks.
  std::size_t scope_in(Location schema) {
    if (schema.resource->dynamic_anchors.empty()) return scope_;
    const auto [entry, is_new] = entered_.emplace(std::pair(scope_, schema.resource), scope_);
    if (!is_new) return entry->second;
    DynamicScope scope = scopes_[scope_];
    for (const auto& [name, token] : schema.resource->dynamic_anchors) scope.emplace(name, schema.at(token));
    for (const auto& anchor : scope) spend(100 + anchor.first.size(), schema);
    if (scope.size() == scopes_[scope_].size()) return scope_;
    scopes_.push_back(std::move(scope));
    return entry->second = scopes_.size() - 1;
  }

  Resources& resources_;
  bool reads_ignored_rules_;
  bool has_met_ignored_rule_ = false;
  Schema schema_;
  NodeId next_id_ = 0;
  std::deque<Pending> pending_;  ///< In the order of their ids.
  /// Entries between the nodes would leave holes all over the heap, which scatter what is allocated next.
  std::pmr::monotonic_buffer_resource room_of_ids_;
  std::pmr::map<std::tuple<const Resource*, json::TokenId, std::size_t>, NodeId> ids_{&room_of_ids_};
  std::map<std::string, const Pattern*> patterns_;
  std::vector<DynamicScope> scopes_{1};
  std::map<std::pair<std::size_t, const Resource*>, std::size_t> entered_;
  std::size_t scope_ = 0;  ///< Of the schema that is being read.
  std::size_t spent_ = 0;
};

Schema compile_text(std::string text, const std::string& path, const std::string& fragment,
                    const CompileOptions& options) {
  Resources resources(options);
  resources.open(parse_schema_file(std::move(text), path));
  return compile_part(resources, fragment);
}

constexpr auto draft_names = std::to_array<std::string_view>({"4", "6", "7", "2019-09", "2020-12"});

/// The first of the schemas that a file keeps for others to refer to.
std::optional<json::TokenId> first_definition(json::Value top) {
  const json::Document& document = *top.document;
  const std::optional<json::TokenId> components = document.member(top.id, "components");
  for (const auto table : {components ? document.member(*components, "schemas") : std::nullopt,
                           document.member(top.id, "definitions"), document.member(top.id, "$defs")}) {
    if (table && !document.children(*table).empty()) return *document.children(*table).begin();
  }
  return std::nullopt;
}

}  // namespace

Schema compile_part(Resources& resources, const std::string& fragment) {
  Compiler compiler(resources, false);
  Schema schema = compiler.run(fragment);
  if (!compiler.has_met_ignored_rule()) return schema;
  try {
    schema.with_ignored_rules = std::make_unique<const Schema>(Compiler(resources, true).run(fragment));
  } catch (const Error&) {
    return schema;  // A validator that reads those rules refuses the schema, so no program uses one.
  }
  return schema;
}

std::string_view name_of(Draft draft) { return draft_names.at(static_cast<std::size_t>(draft)); }

Draft draft_named(std::string_view name) {
  const auto* const found = std::ranges::find(draft_names, name);
  if (found == draft_names.end()) fail("expected 4, 6, 7, 2019-09 or 2020-12, not '{}'", visible(name));
  return static_cast<Draft>(found - draft_names.begin());
}

Schema compile_file(std::string_view location, const CompileOptions& options) {
  std::error_code ignored;
  const bool is_all_path = std::filesystem::exists(location, ignored);
  const std::string_view longest = location.substr(0, location.rfind('#'));
  const std::string path(is_all_path                                 ? location
                         : std::filesystem::exists(longest, ignored) ? longest
                                                                     : without_fragment(location));
  std::string text = read_file(path);
  const std::size_t size = text.size();
  try {
    return compile_text(std::move(text), path, fragment_of(location.substr(path.size())), options);
  } catch (const std::bad_alloc&) {
    fail_for_memory(path, size);
  }
}

Schema compile(std::string text, const CompileOptions& options) {
  return compile_text(std::move(text), "the schema", "", options);
}

std::string lack_of_rules(const Schema& schema) {
  const Node& top = schema[schema.root];
  const json::Document& document = *top.source.document;
  if (!top.keywords.empty() || document.children(top.source.id).empty()) return "";
  std::string problem =
      formatted("{}: there is no rule here, so it allows any document", schema.place(schema.root).describe());
  const std::optional<json::TokenId> part = first_definition(top.source);
  if (!part) return problem;
  return formatted("{}; name a part of the file, such as {}#{}", problem, visible(schema.files.front()->name),
                   visible(json::pointer_to(document, *part)));
}

}  // namespace jostle::schema

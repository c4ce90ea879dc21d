#include "schema/compile.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <map>
#include <tuple>
#include <utility>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"
#include "json/string.hpp"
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
  explicit Compiler(Resources& resources) : resources_(resources) {}

  Schema run(const std::string& fragment) {
    subschema(resources_.start_at(fragment), "");
    std::vector<Discriminator> discriminators;
    for (; !pending_.empty(); pending_.pop_front()) {
      const Pending next = pending_.front();
      scope_ = next.scope;
      Node node = read_node(next.schema, *this);
      node.holder = next.holder;
      schema_.nodes[next.id] = std::move(node);
      if (auto found = read_discriminator(next.schema, next.id, resources_, *this))
        discriminators.push_back(std::move(*found));
    }
    schema_.files = resources_.files();
    apply_discriminators(schema_, discriminators);
    cut_loops(schema_);
    if (resources_.is_openapi()) apply_direction(schema_, direction_at(fragment));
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
    const auto [entry, is_new] = ids_.emplace(std::tuple(schema.resource, schema.token, scope), schema_.nodes.size());
    if (is_new) {
      // A schema is copied for each dynamic scope, and with it all that it lists.
      spend(1024 + (scope == 0 ? 0 : schema.document().text(schema.token).size()), schema);
      pending_.push_back({added({}), schema, scope, holder});
    }
    return entry->second;
  }

  NodeId added(Node node) override {
    schema_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(schema_.nodes.size() - 1);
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
  Schema schema_;
  std::deque<Pending> pending_;  ///< In the order of their ids.
  std::map<std::tuple<const Resource*, json::TokenId, std::size_t>, NodeId> ids_;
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

}  // namespace

Schema compile_part(Resources& resources, const std::string& fragment) { return Compiler(resources).run(fragment); }

Draft draft_named(std::string_view name) {
  static constexpr auto names = std::to_array<std::string_view>({"4", "6", "7", "2019-09", "2020-12"});
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) fail("expected 4, 6, 7, 2019-09 or 2020-12, not '{}'", visible(name));
  return static_cast<Draft>(found - names.begin());
}

Schema compile_file(std::string_view location, const CompileOptions& options) {
  std::error_code ignored;
  const bool is_all_path = std::filesystem::exists(location, ignored);
  const std::string_view longest = location.substr(0, location.rfind('#'));
  const std::string path(is_all_path                                 ? location
                         : std::filesystem::exists(longest, ignored) ? longest
                                                                     : without_fragment(location));
  return compile_text(read_file(path), path, fragment_of(location.substr(path.size())), options);
}

Schema compile(std::string text, const CompileOptions& options) {
  return compile_text(std::move(text), "the schema", "", options);
}

}  // namespace jostle::schema

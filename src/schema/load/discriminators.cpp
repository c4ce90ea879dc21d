#include "schema/load/discriminators.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "base/format.hpp"
#include "json/string.hpp"
#include "schema/formats.hpp"
#include "schema/in_place.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_discriminator_steps = 1'000'000;

std::string unescaped_content(json::Value text) { return json::unescape(text.document->content(text.id)); }

std::vector<NodeId> heirs_at_any_depth(Location schema, Resources& resources, Links& links) {
  std::vector<NodeId> heirs;
  if (!schema.document().is_member(schema.token)) return heirs;
  const auto name_of_schema = [&](json::TokenId id) { return unescaped_content({&schema.document(), id - 1}); };
  const auto named = resources.named_schema(name_of_schema(schema.token));
  if (!named || named->token != schema.token || &named->document() != &schema.document()) return heirs;
  std::vector<json::TokenId> found = {schema.token};
  std::set<json::TokenId> seen = {schema.token};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const json::TokenId heir : resources.heirs_of(name_of_schema(found[next]))) {
      if (!seen.insert(heir).second) continue;
      found.push_back(heir);
      heirs.push_back(links.subschema(named->at(heir), "discriminator"));
    }
  }
  return heirs;
}

class DiscriminatorRules {
 public:
  DiscriminatorRules(Schema& schema, const Discriminator& discriminator, std::size_t& steps)
      : schema_(schema), discriminator_(discriminator), tag_(unescaped_content(discriminator.tag)), steps_(steps) {}

  void apply() {
    // With `nullable`, the rules are in a node of their own.
    const Node& outer = schema_[discriminator_.node];
    const bool is_wrapped = outer.otherwise && schema_[*outer.otherwise].source.id == outer.source.id;
    const NodeId chooser = is_wrapped ? *outer.otherwise : discriminator_.node;
    Node base = schema_[chooser];
    std::vector<NodeId> one_of = std::exchange(base.one_of, {});
    std::vector<NodeId> any_of = std::exchange(base.any_of, {});
    base_ = add(std::move(base));
    for (auto* branches : {&one_of, &any_of}) {
      for (NodeId& branch : *branches) {
        if (schema_[branch].refs.size() == 1) branch = tagged(schema_[branch].refs.front());
      }
    }
    for (const NodeId heir : discriminator_.heirs) any_of.push_back(tagged(heir));
    if (!discriminator_.heirs.empty()) {
      any_of.push_back(tagged(discriminator_.node));
      schema_.nodes[chooser].keywords.emplace_back(Keyword::any_of, discriminator_.keyword.id);
    }
    schema_.nodes[chooser].one_of = std::move(one_of);
    schema_.nodes[chooser].any_of = std::move(any_of);
  }

 private:
  NodeId add(Node node) {
    schema_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(schema_.nodes.size() - 1);
  }

  /// A schema that applies `inner`, and `rule` to the tag.
  Node with_tag_rule(NodeId inner, Node rule) {
    rule.source = discriminator_.keyword;
    rule.keywords = {{Keyword::enumeration, discriminator_.keyword.id}};
    Node outer{.properties = {Property{tag_, add(std::move(rule))}}, .properties_by_name = {0}, .refs = {inner}};
    outer.source = discriminator_.keyword;
    for (const Keyword each : {Keyword::ref, Keyword::properties, Keyword::required})
      outer.keywords.emplace_back(each, discriminator_.keyword.id);
    return outer;
  }

  std::vector<NodeId> parts_of(NodeId id) {
    std::vector<NodeId> parts = conjuncts_of(schema_, {id});
    steps_ += 10 + parts.size();
    if (steps_ > max_discriminator_steps)
      fail("{}: the discriminators are too many to compile", schema_.place(discriminator_.node).describe());
    return parts;
  }

  /// Those of `mapping`, or else the name that the schema has in its file.
  std::vector<json::Value> tag_values(NodeId alternative) const {
    const auto mapped = discriminator_.mapped.find(alternative);
    if (mapped != discriminator_.mapped.end()) return mapped->second;
    const json::Value source = schema_[alternative].source;
    if (!source.document->is_member(source.id)) return {};
    return {{source.document, source.id - 1}};
  }

  /// An alternative may list its values of the tag itself, and be named otherwise.
  bool takes_any(NodeId alternative, const std::vector<json::Value>& values) {
    std::vector<NodeId> rules;
    for (const NodeId part : parts_of(alternative)) {
      if (const auto rule = schema_[part].property(tag_)) rules.push_back(*rule);
    }
    return std::ranges::any_of(values, [&](json::Value value) {
      return std::ranges::all_of(rules, [&](NodeId rule) { return all_find(Validity::valid, schema_, rule, value); });
    });
  }

  NodeId tagged(NodeId alternative) {
    const std::vector<json::Value> values = tag_values(alternative);
    if (alternative == discriminator_.node) alternative = base_;
    detach(alternative, values);
    if (!takes_any(alternative, values)) return alternative;
    Node rule = with_tag_rule(alternative, {.enumeration = values});
    rule.required = {tag_};
    return add(std::move(rule));
  }

  /// Where the alternative extends the schema that chooses it, it gets that schema without the choice.
  void detach(NodeId alternative, const std::vector<json::Value>& values) {
    const NodeId base = add(with_tag_rule(base_, {.examples = values}));
    std::vector<NodeId> pending = {alternative};
    std::set<NodeId> seen;
    while (!pending.empty()) {
      Node& node = schema_.nodes[pending.back()];
      pending.pop_back();
      for (auto* parts : {&node.refs, &node.all_of}) {
        std::ranges::replace(*parts, discriminator_.node, base);
        std::ranges::copy_if(*parts, std::back_inserter(pending),
                             [&](NodeId id) { return id < base_ && seen.insert(id).second; });
      }
    }
  }

  Schema& schema_;
  const Discriminator& discriminator_;
  std::string tag_;
  std::size_t& steps_;
  NodeId base_ = 0;  ///< The schema without its alternatives.
};

}  // namespace

std::optional<Discriminator> read_discriminator(Location schema, NodeId node, Resources& resources, Links& links) {
  const auto keyword = schema.resource->dialect.is_openapi ? member_at(schema, "discriminator") : std::nullopt;
  if (!keyword) return std::nullopt;
  // In Swagger 2.0 it is just the name.
  const Location tag = member_at(*keyword, "propertyName").value_or(*keyword);
  if (tag.document().kind(tag.token) != json::Kind::string) return std::nullopt;
  Discriminator discriminator{node, keyword->value(), tag.value()};
  const auto mapping = member_at(*keyword, "mapping");
  for (const Member& each : mapping ? members_of(mapping->value()) : std::vector<Member>()) {
    const auto named = resources.named_schema(string_at(schema.at(each.value)));
    const NodeId target = links.subschema(named ? *named : resources.resolve(schema.at(each.value)), "discriminator");
    discriminator.mapped[target].push_back({&schema.document(), each.value - 1});
  }
  if (member_at(schema, "oneOf") || member_at(schema, "anyOf")) return discriminator;
  std::set<NodeId> heirs;
  for (const NodeId heir : heirs_at_any_depth(schema, resources, links)) heirs.insert(heir);
  for (const auto& [target, values] : discriminator.mapped) heirs.insert(target);
  heirs.erase(node);
  discriminator.heirs.assign(heirs.begin(), heirs.end());
  return discriminator;
}

void apply_discriminators(Schema& schema, std::span<const Discriminator> discriminators) {
  std::size_t steps = 0;
  for (const Discriminator& each : discriminators) DiscriminatorRules(schema, each, steps).apply();
}

}  // namespace jostle::schema

#include "schema/branch_index.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "base/hash.hpp"
#include "schema/equality.hpp"
#include "schema/in_place.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_unindexed_branches = 16;
constexpr std::size_t sampled_branches = 8;
constexpr std::size_t max_values_of_a_tag = 16;
constexpr std::size_t max_branches_alike = 64;

/// References let every branch include much. A list that comes too late is only slower.
constexpr std::size_t max_indexing_steps = 20'000'000;

using Tag = std::optional<std::string>;

class BranchIndexer {
 public:
  explicit BranchIndexer(const Schema& schema) : schema_(schema) {}

  std::shared_ptr<const BranchIndex> index_of(const std::vector<NodeId>& branches) {
    if (branches.size() <= max_unindexed_branches) return nullptr;
    std::vector<NodeId> sample(sampled_branches);
    for (std::size_t at = 0; at < sample.size(); ++at) sample[at] = branches[at * branches.size() / sample.size()];
    Tag best;
    std::size_t most = 0;
    for (const Tag& tag : possible_tags(sample)) {
      const std::size_t kinds = kinds_among(sample, tag);
      if (kinds > most) best = tag;
      most = std::max(most, kinds);
    }
    if (most < 2) best.reset();
    std::vector<BranchIndex::Branch> described;
    described.reserve(branches.size());
    for (const NodeId branch : branches) described.push_back(describe(branch, best));
    add_own_names(branches, described);
    return std::make_shared<const BranchIndex>(std::move(best), std::move(described));
  }

 private:
  /// None once the steps are used up.
  std::vector<NodeId> parts_of(NodeId id) {
    if (steps_ > max_indexing_steps) return {};
    std::vector<NodeId> parts = conjuncts_of(schema_, {id});
    steps_ += 10 * parts.size();
    return parts;
  }

  std::set<Tag> possible_tags(const std::vector<NodeId>& sample) {
    std::set<Tag> tags = {std::nullopt};
    for (const NodeId branch : sample) {
      for (const NodeId part : parts_of(branch)) {
        for (const Property& each : schema_[part].properties) {
          if (!hashes_of(each.schema).empty()) tags.emplace(each.name);
        }
      }
    }
    return tags;
  }

  std::size_t kinds_among(const std::vector<NodeId>& sample, const Tag& tag) {
    std::set<std::vector<std::uint64_t>> kinds;
    for (const NodeId branch : sample) kinds.insert(describe(branch, tag).hashes);
    return kinds.size() - kinds.count({});
  }

  /// A shared part may list all the tags, and the branch then narrows them.
  static void keep_shorter(std::vector<std::uint64_t>& kept, std::vector<std::uint64_t> other) {
    if (!other.empty() && (kept.empty() || other.size() < kept.size())) kept = std::move(other);
  }

  void add_own_names(const std::vector<NodeId>& branches, std::vector<BranchIndex::Branch>& described) {
    std::vector<std::vector<std::string_view>> required(branches.size());
    std::map<std::string_view, std::size_t> uses;
    for (std::size_t at = 0; at < branches.size(); ++at) {
      for (const NodeId part : parts_of(branches[at]))
        required[at].insert(required[at].end(), schema_[part].required.begin(), schema_[part].required.end());
      for (const std::string_view name : required[at]) ++uses[name];
      steps_ += 10 * required[at].size();
    }
    for (std::size_t at = 0; at < branches.size(); ++at) {
      const auto rarest = std::ranges::min_element(required[at], {}, [&](std::string_view name) { return uses[name]; });
      if (rarest != required[at].end() && uses[*rarest] <= max_branches_alike) described[at].own_name = *rarest;
    }
  }

  BranchIndex::Branch describe(NodeId id, const Tag& tag) {
    BranchIndex::Branch branch;
    if (!tag) branch.hashes = hashes_of(id);
    for (const NodeId part : parts_of(id)) {
      const Node& node = schema_[part];
      branch.takes_only_objects = branch.takes_only_objects || node.types == type::object;
      if (!tag) continue;
      steps_ += node.required.size();
      if (const std::optional<NodeId> rule = node.property(*tag)) keep_shorter(branch.hashes, hashes_of(*rule));
      branch.requires_tag = branch.requires_tag || std::ranges::count(node.required, *tag) > 0;
    }
    return branch;
  }

  std::vector<std::uint64_t> hashes_of(NodeId id) {
    const auto is_container = [](json::Value value) { return (*value.document)[value.id].is_container(); };
    std::vector<std::uint64_t> hashes;
    for (const NodeId part : parts_of(id)) {
      const std::span<const json::Value> values = listed_values(schema_[part]);
      if (values.size() > max_values_of_a_tag || std::ranges::any_of(values, is_container)) continue;
      std::vector<std::uint64_t> own;
      for (const json::Value value : values) {
        steps_ += 10 + (value.document->text(value.id).size() / 8);
        own.push_back(rounded_hash(value));
      }
      keep_shorter(hashes, std::move(own));
    }
    return hashes;
  }

  const Schema& schema_;
  std::size_t steps_ = 0;
};

}  // namespace

BranchIndex::BranchIndex(std::optional<std::string> tag, std::vector<Branch> branches)
    : tag_(std::move(tag)), branches_(std::move(branches)) {
  for (std::uint32_t at = 0; at < branches_.size(); ++at) {
    const Branch& branch = branches_[at];
    if (!branch.takes_only_objects) for_other_types_.push_back(at);
    if (!branch.requires_tag) for_untagged_objects_.push_back(at);
    if (branch.hashes.empty()) by_value_.unlisted.push_back(at);
    for (const std::uint64_t each : branch.hashes) by_value_.entries.push_back({each, at});
    if (branch.own_name) {
      by_name_.entries.push_back({hash(*branch.own_name), at});
    } else {
      by_name_.unlisted.push_back(at);
    }
  }
  std::ranges::sort(by_value_.entries);
  std::ranges::sort(by_name_.entries);
}

std::vector<std::uint32_t> BranchIndex::candidates(json::Value value) const {
  const json::Document& document = *value.document;
  const bool is_object = document.kind(value.id) == json::Kind::object;
  if (!is_object && (tag_ || by_value_.entries.empty())) return for_other_types_;
  const std::optional<json::TokenId> tagged = tag_ ? document.member(value.id, *tag_) : value.id;
  if (tagged && !document[*tagged].is_container()) {
    const std::uint64_t own = rounded_hash({&document, *tagged});
    return by_value_.allowing({&own, 1});
  }
  const std::vector<std::uint32_t>& by_value = tagged ? by_value_.unlisted : for_untagged_objects_;
  if (!is_object || by_value.size() <= by_name_.unlisted.size()) return by_value;
  std::vector<std::uint64_t> names;
  std::string buffer;
  for (const json::TokenId member : document.children(value.id))
    names.push_back(hash(unescaped_text({&document, member - 1}, buffer)));
  std::vector<std::uint32_t> by_name = by_name_.allowing(names);
  return by_name.size() < by_value.size() ? by_name : by_value;
}

std::optional<std::vector<std::uint32_t>> BranchIndex::rivals(std::size_t branch) const {
  const std::vector<std::uint64_t>& hashes = branches_[branch].hashes;
  return hashes.empty() ? std::nullopt : std::optional(by_value_.allowing(hashes));
}

bool BranchIndex::are_told_apart_by_names() const { return by_name_.unlisted.size() <= max_branches_alike; }

std::vector<std::uint32_t> BranchIndex::candidates(std::span<const std::string_view> names) const {
  std::vector<std::uint64_t> hashes(names.size());
  std::ranges::transform(names, hashes.begin(), [](std::string_view name) { return hash(name); });
  return by_name_.allowing(hashes);
}

std::vector<std::uint32_t> BranchIndex::Table::allowing(std::span<const std::uint64_t> hashes) const {
  std::vector<std::uint32_t> branches = unlisted;
  for (const std::uint64_t each : hashes) {
    std::ranges::transform(std::ranges::equal_range(entries, each, {}, &Entry::hash), std::back_inserter(branches),
                           &Entry::branch);
  }
  std::ranges::sort(branches);
  branches.erase(std::unique(branches.begin(), branches.end()), branches.end());
  return branches;
}

void index_branches(Schema& schema) {
  BranchIndexer indexer(schema);
  for (Node& node : schema.nodes) {
    node.any_of_index = indexer.index_of(node.any_of);
    node.one_of_index = indexer.index_of(node.one_of);
  }
}

}  // namespace jostle::schema

#include "schema/branch_index.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <utility>

#include "schema/equality.hpp"
#include "schema/in_place.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_unindexed_branches = 16;
constexpr std::size_t sampled_branches = 8;
constexpr std::size_t max_values_of_a_tag = 16;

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
    if (most < 2) return nullptr;
    std::vector<BranchIndex::Branch> described;
    described.reserve(branches.size());
    for (const NodeId branch : branches) described.push_back(describe(branch, best));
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

  BranchIndex::Branch describe(NodeId id, const Tag& tag) {
    if (!tag) return {hashes_of(id)};
    BranchIndex::Branch branch;
    for (const NodeId part : parts_of(id)) {
      const Node& node = schema_[part];
      steps_ += node.required.size();
      if (const std::optional<NodeId> rule = node.property(*tag)) keep_shorter(branch.hashes, hashes_of(*rule));
      branch.takes_only_objects = branch.takes_only_objects || node.types == type::object;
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
    if (branch.hashes.empty()) unlisted_.push_back(at);
    if (!branch.takes_only_objects) for_other_types_.push_back(at);
    if (!branch.requires_tag) for_untagged_objects_.push_back(at);
    for (const std::uint64_t each : branch.hashes) entries_.push_back({each, at});
  }
  std::ranges::sort(entries_);
}

std::vector<std::uint32_t> BranchIndex::candidates(json::Value value) const {
  const json::Document& document = *value.document;
  if (tag_ && document.kind(value.id) != json::Kind::object) return for_other_types_;
  const std::optional<json::TokenId> tagged = tag_ ? document.member(value.id, *tag_) : value.id;
  if (!tagged) return for_untagged_objects_;
  if (document[*tagged].is_container()) return unlisted_;
  const std::uint64_t own = rounded_hash({&document, *tagged});
  return allowing({&own, 1});
}

std::optional<std::vector<std::uint32_t>> BranchIndex::rivals(std::size_t branch) const {
  const std::vector<std::uint64_t>& hashes = branches_[branch].hashes;
  return hashes.empty() ? std::nullopt : std::optional(allowing(hashes));
}

std::vector<std::uint32_t> BranchIndex::allowing(std::span<const std::uint64_t> hashes) const {
  std::vector<std::uint32_t> branches = unlisted_;
  for (const std::uint64_t each : hashes) {
    std::ranges::transform(std::ranges::equal_range(entries_, each, {}, &Entry::hash), std::back_inserter(branches),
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

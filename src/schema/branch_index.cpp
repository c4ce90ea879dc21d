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
    std::vector<std::vector<std::uint64_t>> hashes;
    hashes.reserve(branches.size());
    for (const NodeId branch : branches) hashes.push_back(hashes_at(branch, best));
    return std::make_shared<const BranchIndex>(std::move(best), std::move(hashes));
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
    for (const NodeId branch : sample) kinds.insert(hashes_at(branch, tag));
    return kinds.size() - kinds.count({});
  }

  /// A shared part may list all the tags, and the branch then narrows them.
  static void keep_shorter(std::vector<std::uint64_t>& kept, std::vector<std::uint64_t> other) {
    if (!other.empty() && (kept.empty() || other.size() < kept.size())) kept = std::move(other);
  }

  std::vector<std::uint64_t> hashes_at(NodeId branch, const Tag& tag) {
    if (!tag) return hashes_of(branch);
    std::vector<std::uint64_t> hashes;
    for (const NodeId part : parts_of(branch)) {
      if (const std::optional<NodeId> rule = schema_[part].property(*tag)) keep_shorter(hashes, hashes_of(*rule));
    }
    return hashes;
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

BranchIndex::BranchIndex(std::optional<std::string> tag, std::vector<std::vector<std::uint64_t>> hashes)
    : tag_(std::move(tag)), hashes_(std::move(hashes)) {
  for (std::uint32_t branch = 0; branch < hashes_.size(); ++branch) {
    if (hashes_[branch].empty()) unlisted_.push_back(branch);
    for (const std::uint64_t each : hashes_[branch]) entries_.push_back({each, branch});
  }
  std::ranges::sort(entries_);
}

std::optional<std::vector<std::uint32_t>> BranchIndex::candidates(json::Value value) const {
  const json::Document& document = *value.document;
  const std::optional<json::TokenId> tagged = tag_ ? document.member(value.id, *tag_) : value.id;
  if (!tagged) return std::nullopt;
  if (document[*tagged].is_container()) return unlisted_;
  const std::uint64_t own = rounded_hash({&document, *tagged});
  return allowing({&own, 1});
}

std::optional<std::vector<std::uint32_t>> BranchIndex::rivals(std::size_t branch) const {
  return hashes_[branch].empty() ? std::nullopt : std::optional(allowing(hashes_[branch]));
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

#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "generate/bulk.hpp"
#include "generate/kinds.hpp"
#include "generate/text.hpp"

namespace jostle::generation {

/// The containers that are open inside the outer one, and what the options let them hold.
class OpenContainers {
 public:
  struct Frame {
    NameTags tags;
    std::uint64_t members_left = 0;
    Kind kind = Kind::array;
    bool empty = true;
  };

  OpenContainers(const GenerateOptions& options, const OuterContainer& outer, const NameTags& tags)
      : levels_(std::min(outer.levels, deepest)),
        widest_tag_(static_cast<std::uint32_t>(std::min<std::uint64_t>(options.max_string_size, 2))),
        any_kind_(options.weights),
        scalar_kind_(options.weights, [](Kind kind) { return !is_container(kind); }),
        frames_(16),
        top_(frames_.data()) {
    *top_ = {.tags = tags, .members_left = std::numeric_limits<std::uint64_t>::max(), .kind = outer.kind};
    // On average a container holds at most one other, or the document would sink to its greatest depth and stay there.
    const std::uint64_t containers = std::max<std::uint64_t>(any_kind_.total() - scalar_kind_.total(), 1);
    const std::uint64_t most = std::min<std::uint64_t>(2 * any_kind_.total() / containers, 8);
    usual_members_ = {most, std::min(most, NameTags::capacity(widest_tag_))};
  }

  OpenContainers(const OpenContainers&) = delete;
  OpenContainers& operator=(const OpenContainers&) = delete;

  Frame& top() { return *top_; }
  std::uint32_t depth() const { return depth_; }
  std::uint32_t levels_left() const { return levels_ - depth_; }

  [[gnu::always_inline]] Kind draw_kind(Bits& bits) const {
    return depth_ < levels_ ? any_kind_.pick(bits) : scalar_kind_.pick(bits);
  }

  void count_member() {
    top_->empty = false;
    --top_->members_left;
  }

  /// Opens a container for a few members.
  [[gnu::always_inline]] void push_usual(Kind kind, Bits bits) {
    const std::uint64_t members = bits.below(usual_members_[kind == Kind::object ? 1 : 0] + 1);
    push(kind, members, NameTags(std::min(1U, widest_tag_), bits.take(8)));
  }

  /// Opens a container for as many of the members as it can name.
  void push_wide(Kind kind, std::uint64_t members, Word first_tag) {
    const std::uint32_t width = std::min(members > NameTags::capacity(1) ? 2U : 1U, widest_tag_);
    push(kind, kind == Kind::object ? std::min(members, NameTags::capacity(width)) : members,
         NameTags(width, first_tag));
  }

  void pop() {
    --top_;
    --depth_;
  }

 private:
  void push(Kind kind, std::uint64_t members, NameTags tags) {
    if (++depth_ == frames_.size()) frames_.resize(2 * frames_.size());
    if (depth_ == levels_ && scalar_kind_.total() == 0) members = 0;
    top_ = &frames_[depth_];
    *top_ = {.tags = tags, .members_left = members, .kind = kind};
  }

  /// Bounds the memory for open containers.
  static constexpr std::uint32_t deepest = 250'000;

  std::uint32_t levels_;
  std::uint32_t widest_tag_;
  std::uint32_t depth_ = 0;
  std::array<std::uint64_t, 2> usual_members_{};  ///< At most, in an array and in an object.
  QuickOdds any_kind_;
  KindOdds scalar_kind_;
  std::vector<Frame> frames_;
  Frame* top_;
};

}  // namespace jostle::generation

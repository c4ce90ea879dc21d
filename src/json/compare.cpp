#include "json/compare.hpp"

#include <algorithm>
#include <vector>

#include "base/short_text.hpp"
#include "json/number.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"

namespace jostle::json {
namespace {

constexpr TokenId absent = ~TokenId{0};

/// For two tokens of one kind.
bool same_scalar(Value left, Value right) {
  const std::string_view ours = left.document->text(left.id);
  const std::string_view theirs = right.document->text(right.id);
  if (is_same_text(ours, theirs)) return true;
  if (left.document->kind(left.id) == Kind::number) return same_number(ours, theirs);
  return (*left.document)[left.id].is_text() &&
         compare_strings(left.document->content(left.id), right.document->content(right.id)) == 0;
}

/// Most equal values also have their members in one order, which a single pass shows.
[[gnu::flatten]] bool same_in_order(Value left, Value right) {
  for (const TokenId end = (*left.document)[left.id].next; left.id < end; ++left.id, ++right.id) {
    const Token& ours = (*left.document)[left.id];
    const Token& theirs = (*right.document)[right.id];
    if (ours.kind() != theirs.kind() || ours.next - left.id != theirs.next - right.id) return false;
    if (!ours.is_container() && !same_scalar(left, right)) return false;
  }
  return true;
}

struct Pair {
  TokenId left;
  TokenId right;
};

/// Shows without sorting that two values are equal but for the order of members. It gives up on large objects.
class QuickMatch {
 public:
  QuickMatch(const Document& left, const Document& right) : left_(&left), right_(&right) {}

  [[gnu::flatten]] bool run(Pair roots) {
    bool is_same = match(roots);
    while (is_same && !containers_.empty()) {
      const Pair pair = containers_.back();
      containers_.pop_back();
      is_same = match_children(pair);
    }
    return is_same;
  }

 private:
  /// Each member is compared with up to so many others.
  static constexpr std::size_t most_misplaced = 32;

  /// Leaves the children of containers for later.
  bool match(const Pair& pair) {
    const Token& ours = (*left_)[pair.left];
    const Token& theirs = (*right_)[pair.right];
    if (ours.kind() != theirs.kind() || ours.next - pair.left != theirs.next - pair.right) return false;
    if (!ours.is_container()) return same_scalar({left_, pair.left}, {right_, pair.right});
    containers_.push_back(pair);
    return true;
  }

  bool same_name(Pair values) const { return same_scalar({left_, values.left - 1}, {right_, values.right - 1}); }

  /// Both have as many tokens, so neither has a child left when all those of the left one are matched.
  bool match_children(Pair parents) {
    const bool is_object = left_->kind(parents.left) == Kind::object;
    const Children theirs = right_->children(parents.right);
    Children::Iterator next = theirs.begin();
    passed_over_.clear();
    for (const TokenId child : left_->children(parents.left)) {
      const auto is_partner = [&](TokenId other) { return !is_object || same_name({child, other}); };
      if (const auto earlier = std::ranges::find_if(passed_over_, is_partner); earlier != passed_over_.end()) {
        if (!match({child, *earlier})) return false;
        passed_over_.erase(earlier);
        continue;
      }
      for (; next != theirs.end() && !is_partner(*next); ++next) {
        if (passed_over_.size() == most_misplaced) return false;
        passed_over_.push_back(*next);
      }
      if (next == theirs.end() || !match({child, *next})) return false;
      ++next;
    }
    return true;
  }

  const Document* left_;
  const Document* right_;
  std::vector<Pair> containers_;
  std::vector<TokenId> passed_over_;  ///< Values of the right object whose names the left one has not had yet.
};

class Comparison {
 public:
  Comparison(const Document& left, const Document& right) : left_(&left), right_(&right) {}

  std::optional<Difference> run(TokenId left, TokenId right) {
    pending_.push_back({left, right});
    while (!pending_.empty()) {
      const Pair pair = pending_.back();
      pending_.pop_back();
      if (const auto kind = visit(pair)) return describe(*kind, pair);
    }
    return std::nullopt;
  }

 private:
  std::optional<Difference::Kind> visit(Pair pair) {
    if (pair.left == absent || pair.right == absent) {
      const bool member = pair.left == absent ? right_->is_member(pair.right) : left_->is_member(pair.left);
      return member ? Difference::Kind::member : Difference::Kind::length;
    }
    const Kind kind = left_->kind(pair.left);
    if (kind != right_->kind(pair.right)) return Difference::Kind::type;
    if (!(*left_)[pair.left].is_container()) {
      return same_scalar({left_, pair.left}, {right_, pair.right}) ? std::nullopt
                                                                   : std::optional(Difference::Kind::value);
    }
    // Comparing the bytes of large containers at every level would not be linear.
    const std::string_view ours = left_->text(pair.left);
    if (ours.size() > 4096 || ours != right_->text(pair.right)) queue_children(pair);
    return std::nullopt;
  }

  void queue_children(Pair pair) {
    const bool object = left_->kind(pair.left) == Kind::object;
    list_children(*left_, pair.left, ours_);
    list_children(*right_, pair.right, theirs_);
    const auto first = static_cast<std::ptrdiff_t>(pending_.size());
    std::size_t i = 0;
    for (; i < ours_.size() && i < theirs_.size(); ++i) {
      const int order = object ? compare_strings(left_->content(ours_[i] - 1), right_->content(theirs_[i] - 1)) : 0;
      pending_.push_back({order > 0 ? absent : ours_[i], order < 0 ? absent : theirs_[i]});
      if (order != 0) break;
    }
    if (i == ours_.size() && i < theirs_.size()) pending_.push_back({absent, theirs_[i]});
    if (i == theirs_.size() && i < ours_.size()) pending_.push_back({ours_[i], absent});
    std::reverse(pending_.begin() + first, pending_.end());
  }

  static void list_children(const Document& document, TokenId parent, std::vector<TokenId>& ids) {
    ids.clear();
    for (const TokenId child : document.children(parent)) ids.push_back(child);
    if (document.kind(parent) == Kind::object) sort_members(document, ids);
  }

  Difference describe(Difference::Kind kind, Pair pair) const {
    const auto present = [](TokenId id) { return id == absent ? std::nullopt : std::optional(id); };
    return {kind, present(pair.left), present(pair.right),
            pair.left == absent ? pointer_to(*right_, pair.right) : pointer_to(*left_, pair.left)};
  }

  const Document* left_;
  const Document* right_;
  std::vector<Pair> pending_;
  std::vector<TokenId> ours_;
  std::vector<TokenId> theirs_;
};

}  // namespace

std::optional<Difference> first_difference(Value left, Value right) {
  if (left.document->text(left.id) == right.document->text(right.id) || same_in_order(left, right)) return std::nullopt;
  if (QuickMatch(*left.document, *right.document).run({left.id, right.id})) return std::nullopt;
  return Comparison(*left.document, *right.document).run(left.id, right.id);
}

}  // namespace jostle::json

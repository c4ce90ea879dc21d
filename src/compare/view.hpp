#pragma once

#include <cstdint>
#include <vector>

#include "compare/rules.hpp"
#include "json/value_hash.hpp"

namespace jostle::compare {

/// Which arrays may be in any order: those that the rules name, or all.
enum class Order : std::uint8_t { by_rules, never_counts };

/// The selected part of a document as the rules see it. The document must have the selection.
class View {
 public:
  View(const RuleSet& rules, const json::Document& document, Order order);

  const json::Document& document() const { return *document_; }
  TokenId top() const { return top_; }

  bool is_ignored(TokenId id) const { return marks_[id].ignored; }
  bool is_declared_unordered(TokenId id) const { return marks_[id].unordered; }
  bool is_unordered(TokenId id) const {
    return document_->kind(id) == json::Kind::array && (order_ == Order::never_counts || marks_[id].unordered);
  }

  bool has_tolerances() const { return has_tolerances_; }

  /// How far a number may be off. Null for other values and where no rule says.
  const json::Decimal* tolerance(TokenId id) const {
    return document_->kind(id) == json::Kind::number ? marks_[id].tolerance : nullptr;
  }

  /// Those that are not ignored: elements in source order, members by name.
  std::vector<TokenId> children(TokenId id) const;

  /// Equal for values that are the same under the rules. Numbers with a tolerance all hash alike.
  std::uint64_t hash(TokenId id) const { return hashes_[id]; }

  /// The same for the step to the child that comes `index`th in children().
  std::uint64_t step_hash(TokenId parent, TokenId child, std::size_t index) const;

 private:
  struct Mark {
    const json::Decimal* tolerance = nullptr;
    bool ignored = false;
    bool unordered = false;
  };

  void mark(const RuleSet& rules);

  const json::Document* document_;
  TokenId top_;
  Order order_;
  bool has_tolerances_ = false;
  std::vector<Mark> marks_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace jostle::compare

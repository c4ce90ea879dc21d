#include "compare/view.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/random.hpp"
#include "json/string.hpp"

namespace jostle::compare {

using json::Kind;

std::uint64_t combined(std::uint64_t first, std::uint64_t second) { return Random(first, second).next(); }

View::View(const RuleSet& rules, const json::Document& document, Order order)
    : document_(&document),
      top_(rules.selected(document)),
      order_(order),
      marks_(document.size()),
      hashes_(document.size()) {
  mark(rules);
  // Backwards, so that children come before their container.
  for (TokenId id = document[top_].next; id-- > top_;) hashes_[id] = compute_hash(id);
}

void View::mark(const RuleSet& rules) {
  for (const Rule& rule : rules.all) {
    has_tolerances_ |= rule.kind == Rule::Kind::tolerance;
    for (const TokenId id : rule.pattern.find_all(*document_)) {
      marks_[id].ignored |= rule.kind == Rule::Kind::ignore;
      marks_[id].unordered |= rule.kind == Rule::Kind::unordered;
      if (rule.kind == Rule::Kind::tolerance) marks_[id].tolerance = &rule.tolerance;
    }
  }
  for (TokenId id = json::root; id < document_->size(); ++id) {
    if (marks_[id].tolerance == nullptr || !(*document_)[id].is_container()) continue;
    for (const TokenId child : document_->children(id)) {
      if (marks_[child].tolerance == nullptr) marks_[child].tolerance = marks_[id].tolerance;
    }
  }
}

std::vector<TokenId> View::children(TokenId id) const {
  std::vector<TokenId> ids = document_->children(id).to_vector();
  std::erase_if(ids, [&](TokenId child) { return is_ignored(child); });
  if (document_->kind(id) == Kind::object) json::sort_members(*document_, ids);
  return ids;
}

std::uint64_t View::step_hash(TokenId parent, TokenId child, std::size_t index) const {
  if (document_->is_member(child)) return hashes_[child - 1];
  return is_unordered(parent) ? hashes_[child] : index;
}

std::uint64_t View::compute_hash(TokenId id) const {
  const json::Token& token = (*document_)[id];
  const auto kind = static_cast<std::uint64_t>(token.kind());
  if (token.is_container()) {
    std::uint64_t sum = 0;
    std::size_t index = 0;
    for (const TokenId child : document_->children(id)) {
      if (!is_ignored(child)) sum += combined(step_hash(id, child, index++), hashes_[child]);
    }
    return combined(kind, sum);
  }
  if (token.is_text()) {
    const std::string_view content = document_->content(id);
    return json::has_escape(content) ? jostle::hash(json::unescape(content), kind) : jostle::hash(content, kind);
  }
  if (token.kind() != Kind::number) return jostle::hash(document_->text(id), kind);
  if (tolerance(id) != nullptr) return kind;
  const json::Decimal number = json::to_decimal(document_->text(id));
  return jostle::hash(number.digits, jostle::hash(number.exponent, number.negative && !number.is_zero() ? 1 : 0));
}

}  // namespace jostle::compare

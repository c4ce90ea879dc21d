#include "compare/view.hpp"

namespace jostle::compare {

using json::Kind;

View::View(const RuleSet& rules, const json::Document& document, Order order)
    : document_(&document), top_(rules.selected(document)), order_(order), marks_(document.size()) {
  mark(rules);
  hashes_ = json::value_hashes(document, top_, [this](TokenId id) {
    return json::Leeway{is_ignored(id), is_unordered(id), tolerance(id) != nullptr};
  });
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

}  // namespace jostle::compare

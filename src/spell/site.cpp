#include "spell/site.hpp"

#include <string_view>

namespace jostle::spell {
namespace {

Site gap_site(const json::Document& document, Family family, json::Offset at) {
  const std::string_view source = document.source();
  json::Offset begin = at;
  while (begin > 0 && json::is_space(source[begin - 1])) --begin;
  while (at < source.size() && json::is_space(source[at])) ++at;
  if (at == source.size()) return {family, json::root, Site::Side::after};
  if (const json::TokenId next = document.token_from(at); document[next].begin == at)
    return {family, next, Site::Side::before};
  const json::TokenId previous = document.token_around(begin - 1);
  return {family, previous, document[previous].end > begin ? Site::Side::inside : Site::Side::after};
}

}  // namespace

Site site_of(const json::Document& document, const json::Edit& edit) {
  if (const auto* reorder = std::get_if<json::Reorder>(&edit)) return {Family::order, reorder->object};
  const json::Span span = json::span_of(document, edit);
  const json::TokenId token = document.token_from(span.begin);
  const auto* splice = std::get_if<json::Splice>(&edit);
  if (splice == nullptr) return {Family::framing, token};
  if (document.kind(token) == json::Kind::number && span == document.span(token)) return {Family::number, token};
  if (document[token].is_text() && span.begin > document[token].begin && span.begin < document[token].end) {
    return {Family::string, token};
  }
  return gap_site(document, splice->text.size() > span.size() + few_bytes ? Family::framing : Family::whitespace,
                  span.begin);
}

void Representatives::add(json::TokenId id) {
  const json::TokenId key = document_->is_member(id) ? id - 1 : id;
  if (names_.insert(document_->kind(key) == json::Kind::key ? document_->text(key) : "").second) {
    first_of_name_.push_back(id);
  } else if (others_.size() < most_) {
    others_.push_back(id);
  }
}

std::vector<json::TokenId> Representatives::chosen() const {
  std::vector<json::TokenId> ids = first_of_name_;
  ids.insert(ids.end(), others_.begin(), others_.end());
  if (ids.size() > most_) ids.resize(most_);
  return ids;
}

}  // namespace jostle::spell

#include "learn/refusals/surroundings.hpp"

#include <algorithm>
#include <charconv>

namespace jostle::learn::refusals {

bool same_name(std::string_view left, std::string_view right) {
  const auto take = [](std::string_view& name) {
    name.remove_prefix(std::min(name.find_first_not_of("_-"), name.size()));
    if (name.empty()) return 0;
    const int letter = static_cast<unsigned char>(name[0]);
    name.remove_prefix(1);
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  };
  while (!left.empty() || !right.empty()) {
    if (take(left) != take(right)) return false;
  }
  return true;
}

Surroundings::Surroundings(const json::Document& document, json::TokenId changed)
    : document_(&document),
      changed_(document.kind(changed) == json::Kind::key ? changed + 1 : changed),
      parents_(document.parents()) {
  constexpr std::size_t most_objects = 6;
  for (json::TokenId at = changed_; at != json::root && objects_.size() < most_objects; at = parents_[at]) {
    if (is_object(at)) objects_.push_back(at);
  }
  if (is_object(json::root)) objects_.push_back(json::root);
}

bool Surroundings::is_changed_text(std::string_view text) const {
  return text == ((*document_)[changed_].is_text() ? document_->content(changed_) : document_->text(changed_));
}

std::string_view Surroundings::name_of(json::TokenId value) const {
  return document_->is_member(value) ? document_->content(value - 1) : std::string_view();
}

std::optional<json::TokenId> Surroundings::child(json::TokenId container, std::string_view step) const {
  if (step.empty() || !(*document_)[container].is_container()) return std::nullopt;
  std::size_t index = 0;
  const bool is_index = std::from_chars(step.data(), step.data() + step.size(), index).ptr == step.data() + step.size();
  std::optional<json::TokenId> similar;
  for (const json::TokenId value : document_->children(container)) {
    if (is_object(container)) {
      if (name_of(value) == step) return value;
      if (!similar && same_name(name_of(value), step)) similar = value;
    } else if (is_index) {
      if (index-- == 0) return value;
    } else if (value == changed_ || holds_change(value)) {
      return child(value, step);
    }
  }
  return similar;
}

std::optional<json::TokenId> Surroundings::member_named(std::string_view name) const {
  constexpr json::TokenId farthest = 2000;
  if (name.empty()) return std::nullopt;
  for (const json::TokenId object : objects_) {
    if (const auto member = child(object, name)) return member;
  }
  for (json::TokenId distance = 0; distance < std::min(farthest, document_->size()); ++distance) {
    // Before the first token, the difference wraps around to beyond the last.
    for (const json::TokenId value : {changed_ + distance, changed_ - distance}) {
      if (value < document_->size() && document_->is_member(value) && same_name(name_of(value), name)) return value;
    }
  }
  return std::nullopt;
}

}  // namespace jostle::learn::refusals

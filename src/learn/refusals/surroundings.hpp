#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"

namespace jostle::learn::refusals {

/// Whether two names differ only in case, `_` and `-`, as a member's and that of its field in a program do.
bool same_name(std::string_view left, std::string_view right);

/// A refused document, seen from the value that was changed. Where a name has several members, the nearest is meant.
class Surroundings {
 public:
  Surroundings(const json::Document& document, json::TokenId changed);

  const json::Document& document() const { return *document_; }
  json::TokenId changed() const { return changed_; }
  json::TokenId parent(json::TokenId value) const { return parents_[value]; }
  bool is_object(json::TokenId value) const { return document_->kind(value) == json::Kind::object; }

  /// The innermost few objects that are or hold the changed value, from the inside out, and the root if it is one.
  const std::vector<json::TokenId>& objects() const { return objects_; }

  /// Whether the changed value lies inside this one.
  bool holds_change(json::TokenId value) const { return value < changed_ && changed_ < (*document_)[value].next; }

  /// Whether this text is the changed string or number.
  bool is_changed_text(std::string_view text) const;

  /// As it is spelled, and empty for an element or the root.
  std::string_view name_of(json::TokenId value) const;

  /// The member or element that a step of a path names. A name passes through an array, as some paths have no indices.
  std::optional<json::TokenId> child(json::TokenId container, std::string_view step) const;

  /// A member of objects(), or else one anywhere near.
  std::optional<json::TokenId> member_named(std::string_view name) const;

 private:
  const json::Document* document_;
  json::TokenId changed_;
  std::vector<json::TokenId> parents_;
  std::vector<json::TokenId> objects_;
};

}  // namespace jostle::learn::refusals

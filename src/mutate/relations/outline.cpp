#include "mutate/relations/outline.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace jostle::mutate {
namespace {

using json::Kind;
using json::TokenId;

constexpr std::size_t names_compared = 32;
constexpr std::size_t groups_compared = 64;

/// Whether the second object starts with a name that the first has.
bool starts_like(const json::Document& document, TokenId model, TokenId object) {
  return document.children(object).empty() ||
         std::ranges::any_of(first_children(document, model, names_compared),
                             [&](TokenId member) { return document.text(member - 1) == document.text(object + 1); });
}

bool is_like_entry(const json::Document& document, TokenId model, TokenId entry) {
  if (document.kind(entry) != document.kind(model)) return false;
  if (document.kind(entry) == Kind::object)
    return starts_like(document, model, entry) || starts_like(document, entry, model);
  // Lists of records under two names are two tables. Lists of strings are what each name refers to.
  return document.kind(entry) == Kind::array &&
         (document.children(entry).empty() || document.kind(entry + 1) == Kind::string);
}

bool reads_as_map(const json::Document& document, TokenId object) {
  const std::vector<TokenId> entries = first_children(document, object, names_compared);
  return entries.size() > 1 &&
         std::ranges::all_of(entries, [&](TokenId entry) { return is_like_entry(document, entries[0], entry); });
}

class Outliner {
 public:
  explicit Outliner(const json::Document& document) : document_(&document) {}

  Outline read(std::span<const TokenId> parents) {
    outline_.nodes.resize(std::min(document_->size(), Outline::most_tokens));
    outline_.fields.emplace_back();
    for (TokenId id = json::root; id < outline_.nodes.size(); ++id) {
      if (document_->kind(id) != Kind::key) find_holder(id, parents[id]);
    }
    for (TokenId id = json::root; id < outline_.nodes.size(); ++id) {
      if (document_->kind(id) == Kind::key) continue;
      add_to_field(id);
      if (document_->kind(id) == Kind::object && !outline_.nodes[id].is_map) add_to_group(id);
    }
    find_alike_groups();
    return std::move(outline_);
  }

 private:
  std::string_view holder_name(TokenId id) const {
    const TokenId holder = outline_.nodes[id].holder;
    return holder == json::root ? std::string_view() : document_->content(holder - 1);
  }

  void find_holder(TokenId id, TokenId parent) {
    Outline::Node& node = outline_.nodes[id];
    node.parent = parent;
    node.holder = document_->is_member(id) && !outline_.nodes[parent].is_map ? id : outline_.nodes[parent].holder;
    node.is_map = document_->kind(id) == Kind::object && reads_as_map(*document_, id);
    for ([[maybe_unused]] const TokenId child : document_->children(id)) ++node.size;
    if (node.holder == id && parent != json::root && holder_name(id) == holder_name(parent))
      nesting_names_.insert(holder_name(id));
  }

  void add_to_field(TokenId id) {
    Outline::Node& node = outline_.nodes[id];
    node.field = node.holder == id ? field_of_holder(id) : outline_.nodes[node.holder].field;
    Outline::Field& field = outline_.fields[node.field];
    const Kind kind = document_->kind(id);
    if (node.holder == id) field.holders.push_back(id);
    if (kind == Kind::string || kind == Kind::number) field.scalars.push_back(id);
    if (kind == Kind::null || (kind == Kind::array && node.size == 0)) field.blanks.push_back(id);
    if (kind == Kind::array && node.size > 0) sample_array(id);
  }

  void sample_array(TokenId array) {
    constexpr std::size_t most_arrays = 128;
    constexpr int most_of_a_field = 3;
    if (outline_.arrays.size() < most_arrays && ++arrays_seen_[outline_.nodes[array].field] <= most_of_a_field)
      outline_.arrays.push_back(array);
  }

  std::uint32_t field_of_holder(TokenId holder) {
    if (holder == json::root) return 0;
    const std::uint32_t group = outline_.nodes[outline_.nodes[holder].parent].group;
    const auto next = static_cast<std::uint32_t>(outline_.fields.size());
    const auto [found, is_new] = fields_.try_emplace({group, holder_name(holder)}, next);
    if (is_new) {
      outline_.fields.push_back({.group = group, .name = holder_name(holder)});
      outline_.groups[group].fields.push_back(next);
    }
    return found->second;
  }

  /// The top of a tree belongs with its descendants, though it is under another name.
  std::string_view group_name(TokenId record) const {
    if (nesting_names_.empty() || nesting_names_.contains(holder_name(record))) return holder_name(record);
    for (const TokenId member : document_->children(record)) {
      if (nesting_names_.contains(document_->content(member - 1))) return document_->content(member - 1);
    }
    return holder_name(record);
  }

  void add_to_group(TokenId record) {
    const auto next = static_cast<std::uint32_t>(outline_.groups.size());
    const auto [found, is_new] = groups_.try_emplace(group_name(record), next);
    if (is_new) outline_.groups.push_back({.name = found->first, .first = record, .alike = {next}});
    outline_.nodes[record].group = found->second;
  }

  bool are_alike(std::uint32_t left, std::uint32_t right) const {
    const std::vector<std::uint32_t>& ours = outline_.groups[left].fields;
    const std::size_t widest = std::max(ours.size(), outline_.groups[right].fields.size());
    if (widest > names_compared) return false;
    const auto is_shared = [&](std::uint32_t field) { return fields_.contains({right, outline_.fields[field].name}); };
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(ours, is_shared));
    return shared >= 2 && shared * 2 > widest;
  }

  void find_alike_groups() {
    const std::size_t count = std::min(outline_.groups.size(), groups_compared);
    for (std::uint32_t left = 0; left < count; ++left) {
      for (std::uint32_t right = 0; right < count; ++right) {
        if (left != right && are_alike(left, right)) outline_.groups[left].alike.push_back(right);
      }
    }
  }

  const json::Document* document_;
  Outline outline_;
  std::set<std::string_view> nesting_names_;  ///< Such as `children`, where a child has children.
  std::map<std::string_view, std::uint32_t> groups_;
  std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> fields_;
  std::map<std::uint32_t, int> arrays_seen_;
};

}  // namespace

Outline outline_of(const json::Document& document, std::span<const TokenId> parents) {
  return Outliner(document).read(parents);
}

std::vector<TokenId> first_children(const json::Document& document, TokenId container, std::size_t most) {
  std::vector<TokenId> children;
  for (const TokenId child : document.children(container)) {
    if (children.size() == most) break;
    children.push_back(child);
  }
  return children;
}

}  // namespace jostle::mutate

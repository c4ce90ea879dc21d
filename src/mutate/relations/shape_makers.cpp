// Mutagens that give a container other contents from the document's own parts.
#include <algorithm>

#include "base/words.hpp"
#include "json/string.hpp"
#include "mutate/makers.hpp"
#include "mutate/relations/relations.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate::make {
namespace {

using json::Kind;
using json::TokenId;

constexpr std::size_t most_copied_bytes = std::size_t{1} << 16;
constexpr std::size_t most_entries_read = 64;

bool is_worth_copying(const Site& site, TokenId value) {
  return site.document->span(value).size() <= most_copied_bytes;
}

/// Appends a copy, unless the last element has that value: duplicate-element gives that.
bool append_copy(const Site& site, TokenId value, Mutation& out) {
  const auto last = site.last_child(site.token);
  if (last && same_value(json::Value{site.document, *last}, json::Value{site.document, value})) return false;
  return is_worth_copying(site, value) && append_value(site, site.document->text(value), out);
}

/// Whether the elements of another array would fit into the site's.
bool has_like_elements(const Site& site, TokenId array) {
  const json::Document& document = *site.document;
  const Outline& outline = site.relations->outline;
  const bool is_of_field = outline.at(array).field == outline.at(site.token).field;
  if (document.children(site.token).empty()) return is_of_field;
  const TokenId ours = site.token + 1;
  const TokenId theirs = array + 1;
  if (document.kind(ours) != document.kind(theirs)) return false;
  if (const std::uint32_t group = outline.at(ours).group; group != no_index)
    return std::ranges::count(outline.groups[group].alike, outline.at(theirs).group) > 0;
  if (is_of_field || document.kind(ours) != Kind::string) return is_of_field;
  const auto pattern_at = [&](TokenId id) { return character_pattern(document.content(id).substr(0, 128)); };
  return pattern_at(ours) == pattern_at(theirs) && !may_name_file(pattern_at(ours));
}

/// The members of records like the site's whose names it lacks, up to so many.
std::vector<TokenId> members_lacked(const Site& site, std::size_t most) {
  const Outline& outline = site.relations->outline;
  const Outline::Node record = outline.at(site.token);
  std::vector<TokenId> lacked;
  if (record.group == no_index || record.size > most_entries_read) return lacked;
  std::vector<std::string_view> names;
  for (const TokenId member : site.document->children(site.token)) names.push_back(site.document->content(member - 1));
  for (const std::uint32_t group : outline.groups[record.group].alike) {
    for (const std::uint32_t index : outline.groups[group].fields) {
      const Outline::Field& field = outline.fields[index];
      if (std::ranges::find(names, field.name) != names.end()) continue;
      names.push_back(field.name);
      lacked.push_back(field.holders.front());
      if (lacked.size() == most) return lacked;
    }
  }
  return lacked;
}

/// Whether a record stands for its group, or the value is no record. The others would mostly show the same.
bool is_first_of_group(const Site& site) {
  const Outline& outline = site.relations->outline;
  const std::uint32_t group = outline.at(site.token).group;
  return group == no_index || outline.groups[group].first == site.token;
}

/// Not a host, an address or a path, so a longer one names nothing real.
bool is_plain_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char byte) { return is_word_letter(byte) || byte == '-'; });
}

/// Whether two records are of one group, or both start by saying what they are, as with `type`.
bool is_of_kind(const Site& site, TokenId outer, TokenId inner) {
  const json::Document& document = *site.document;
  const Outline& outline = site.relations->outline;
  if (outline.at(outer).group == no_index || outline.at(inner).group == no_index) return false;
  if (outline.at(outer).group == outline.at(inner).group) return true;
  return outline.at(inner).size > 0 && document.text(outer + 1) == document.text(inner + 1) &&
         document.kind(inner + 2) == Kind::string && document.content(inner + 1) != "id";
}

}  // namespace

bool keep_one(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  if (!document[site.token].is_container() || !is_first_of_group(site)) return false;
  const std::size_t nth = site.choice_as_number();
  const std::vector<TokenId> children = first_children(document, site.token, nth + 3);
  // Of two, `remove` keeps one.
  if (children.size() < 3 || nth >= children.size()) return false;
  // One number of a list is as good as another.
  if (nth > 0 && document.kind(site.token + 1) == Kind::number) return false;
  // The last comes second, being likelier to differ from the first than the others are.
  const TokenId kept = nth == 1 ? site.last_child(site.token).value() : children[nth == 0 ? 0 : nth - 1];
  out.text.append(1, site.text().front()).append(document.text(document.entry(kept))) += site.text().back();
  return true;
}

bool unwrap(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  if (document.children(site.token).empty()) return false;
  const TokenId first = *document.children(site.token).begin();
  const bool is_envelope = document[first].is_container() && document[first].next == document[site.token].next;
  if (document.kind(site.token) != Kind::array && !is_envelope) return false;
  out.text = document.text(first);
  return true;
}

bool repeat_first(const Site& site, Mutation& out) {
  return !site.document->children(site.token).empty() && append_copy(site, site.token + 1, out);
}

bool repeat_last(const Site& site, Mutation& out) {
  const auto last = site.last_child(site.token);
  if (!last || !is_worth_copying(site, site.token)) return false;
  if (same_value(json::Value{site.document, *last}, json::Value{site.document, site.token + 1})) return false;
  out.text.append("[").append(site.document->text(*last)).append(",").append(site.text().substr(1));
  return true;
}

bool repeat_with_new_id(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  const References& references = site.relations->references;
  const auto record = site.choice == "last" ? site.last_child(site.token) : site.token + 1;
  if (document.children(site.token).empty() || !record || !is_worth_copying(site, *record)) return false;
  if (document.kind(*record) != Kind::object) return false;
  for (const TokenId member : document.children(*record)) {
    const std::uint32_t* const table = value_under(references.table_of_ids, site.relations->outline.at(member).field);
    if (table == nullptr) continue;
    std::string twin(document.text(*record));
    twin.replace(document[member].begin - document[*record].begin, document.span(member).size(),
                 references.tables[*table].missing);
    return append_value(site, twin, out);
  }
  return false;
}

bool copy_element(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  return std::ranges::any_of(site.relations->outline.arrays, [&](TokenId array) {
    const bool is_apart = document[array].next <= site.token || document[site.token].next <= array;
    return is_apart && has_like_elements(site, array) && append_copy(site, array + 1, out);
  });
}

bool borrow_member(const Site& site, Mutation& out) {
  const std::size_t count = site.choice_as_number() + 1;
  const std::vector<TokenId> lacked = members_lacked(site, count);
  if (lacked.size() < count || !is_worth_copying(site, lacked.back())) return false;
  const json::Document& document = *site.document;
  return add_value(site, json::unescape(document.content(lacked.back() - 1)), document.text(lacked.back()), out);
}

bool prefix_name(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  if (document.children(site.token).empty() || !is_first_of_group(site)) return false;
  const TokenId first = site.token + 2;
  const std::string_view name = document.content(first - 1);
  return is_plain_name(name) && is_worth_copying(site, first) &&
         add_value(site, std::string(name).append(site.choice), document.text(first), out);
}

bool prefix_value(const Site& site, Mutation& out) {
  const Outline& outline = site.relations->outline;
  const std::uint32_t field = outline.at(site.token).field;
  if (field == no_index || site.relations->references.uses.contains(site.token)) return false;
  const std::vector<TokenId>& peers = outline.fields[field].scalars;
  if (peers.back() != site.token || site.document->kind(peers.front()) != Kind::string) return false;
  const std::string_view first = site.document->content(peers.front());
  if (site.document->text(peers.front()) == site.text() || !is_plain_name(first)) return false;
  out.text = json::quote(std::string(first).append(site.choice));
  return true;
}

bool nest_record(const Site& site, Mutation& out) {
  const json::Document& document = *site.document;
  const TokenId holder = site.relations->outline.at(site.token).holder;
  const TokenId outer = site.parents[holder];
  if (holder == json::root || site.token > holder + 1 || !is_of_kind(site, outer, site.token)) return false;
  const std::uint32_t levels = site.choice_as_number();
  if (std::size_t{document.span(outer).size()} * levels > most_copied_bytes) return false;
  for (std::uint32_t level = 0; level < levels; ++level)
    out.text += document.text(json::Span{document[outer].begin, site.span().begin});
  out.text += site.text();
  for (std::uint32_t level = 0; level < levels; ++level)
    out.text += document.text(json::Span{site.span().end, document[outer].end});
  return true;
}

}  // namespace jostle::mutate::make

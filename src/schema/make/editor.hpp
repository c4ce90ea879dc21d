#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "schema/make/fixture_edits.hpp"
#include "schema/make/sites.hpp"

namespace jostle::schema::make {

/// Lists edits of one value, each with its wording. None has been validated.
class Editor {
 public:
  Editor(const Graph& solved, const json::Document& edited, const Site& at, std::vector<FixtureEdit>& out)
      : graph(solved), document(edited), site(at), slot(solved[at.slot]), out_(out) {}

  const Graph& graph;
  const json::Document& document;
  const Site site;
  const Slot& slot;

  std::string_view text() const { return document.text(site.value); }
  bool is(Form form) const { return site.shape != nullptr && site.shape->form == form; }
  std::vector<json::TokenId> children() const { return document.children(site.value).to_vector(); }

  /// The members that the shape has and the object lacks.
  std::vector<const Child*> absent_members(Presence presence) const;

  /// Does nothing for the text that is there.
  void replace(std::string_view kind, std::string value);
  void add_member(std::string_view kind, std::string_view name, std::string_view value);
  void remove(std::string_view kind, json::TokenId child);

  /// Adds elements, or members with their keys.
  void append(std::string_view kind, std::string_view entries, std::string change);

  /// Drops the last elements, or adds plain ones.
  void resize(std::string_view kind, std::uint64_t length);

 private:
  std::vector<FixtureEdit>& out_;
};

/// Edits that are meant to leave the document valid.
void add_missing_members(Editor& editor);
void take_other_branches(Editor& editor);
void go_to_boundaries(Editor& editor);
void remove_optional_members(Editor& editor);
void add_other_values(Editor& editor);
void replace_by_other_values(Editor& editor);

/// Edits that are each likely to break one rule, by the least amount.
void break_rules(Editor& editor);
void break_format(Editor& editor);

/// The text with the splice made.
std::string spliced(std::string_view text, const json::Splice& splice);

}  // namespace jostle::schema::make

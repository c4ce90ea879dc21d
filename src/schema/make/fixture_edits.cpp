#include "schema/make/fixture_edits.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "json/parse.hpp"
#include "mutate/guard.hpp"
#include "mutate/safety.hpp"
#include "schema/make/editor.hpp"
#include "schema/make/ordered_writer.hpp"
#include "schema/make/verdict.hpp"

namespace jostle::schema {
namespace make {
namespace {

/// The thousandth record of a fixture is seldom treated otherwise than the first few.
constexpr std::size_t max_sites_of_a_shape = 6;
constexpr std::size_t max_bytes_of_an_aim = 4U << 20;

/// Adds each missing member with one rule or format broken in it, which no edit of the fixture's own values can do.
void add_broken_members(Editor& editor) {
  for (const Child* member : editor.absent_members(Presence::optional)) {
    if (member->is_made_up) continue;
    const json::Parsed parsed = json::try_parse(value_at_turn(editor.graph, member->slot, {}));
    if (!parsed.document || parsed.document->source().size() > 2000) continue;
    std::vector<FixtureEdit> inner;
    for (const Site& site : sites_of(editor.graph, *parsed.document, member->slot)) {
      Editor inner_editor(editor.graph, *parsed.document, site, inner);
      break_rules(inner_editor);
      break_format(inner_editor);
    }
    for (const FixtureEdit& edit : inner) {
      editor.add_member("add-member", member->name, spliced(parsed.document->source(), edit.splice));
    }
  }
}

constexpr std::array aims = {add_missing_members, take_other_branches,     go_to_boundaries, remove_optional_members,
                             add_other_values,    replace_by_other_values, break_rules,      break_format,
                             add_broken_members};

/// The first site of every shape, then the second of each, and so on.
std::vector<Site> sites_to_edit(const Graph& graph, const json::Document& fixture) {
  std::map<std::pair<SlotId, const Shape*>, std::size_t> counts;
  std::array<std::vector<Site>, max_sites_of_a_shape> rounds;
  for (const Site& site : sites_of(graph, fixture, root_slot)) {
    const std::size_t round = counts[{site.slot, site.shape}]++;
    if (round < rounds.size()) rounds[round].push_back(site);
  }
  std::vector<Site> sites;
  for (const std::vector<Site>& round : rounds) sites.insert(sites.end(), round.begin(), round.end());
  return sites;
}

/// What is made is safe in itself. Whether a string or a port is safe in the place of another depends on the fixture.
class EditGuard {
 public:
  explicit EditGuard(const json::Document& fixture) : fixture_(fixture), parents_(fixture.parents()), guard_(fixture) {}

  bool allows(const FixtureEdit& edit) const {
    if (edit.kind == "listed-value" || edit.splice.span != fixture_.span(edit.place)) return true;
    return guard_.allows(mutate::place_name(fixture_, parents_, edit.place), fixture_.text(edit.place),
                         edit.splice.text);
  }

 private:
  const json::Document& fixture_;
  std::vector<json::TokenId> parents_;
  mutate::Guard guard_;
};

struct ProposedEdits {
  std::vector<FixtureEdit> edits;
  std::size_t first_invalid = 0;
};

ProposedEdits edits_of(const Schema& schema, const json::Document& fixture) {
  const Graph graph = solve(schema, {.with_breaches = true, .fixture = &fixture});
  const std::vector<Site> sites = sites_to_edit(graph, fixture);
  const EditGuard guard(fixture);
  std::set<std::tuple<json::Offset, json::Offset, std::string>> seen;
  std::vector<FixtureEdit> edits;
  std::size_t first_invalid = 0;
  for (const auto aim : aims) {
    if (aim == break_rules) first_invalid = edits.size();
    std::size_t bytes = 0;
    for (auto site = sites.begin(); site != sites.end() && bytes < max_bytes_of_an_aim; ++site) {
      std::vector<FixtureEdit> proposed;
      Editor editor(graph, fixture, *site, proposed);
      aim(editor);
      for (FixtureEdit& edit : proposed) {
        bytes += sizeof(edit) + edit.splice.text.size();
        if (guard.allows(edit) && seen.emplace(edit.splice.span.begin, edit.splice.span.end, edit.splice.text).second) {
          edits.push_back(std::move(edit));
        }
      }
    }
  }
  return {std::move(edits), first_invalid};
}

}  // namespace
}  // namespace make

struct FixtureEdits::Plan {
  const Schema& schema;
  const json::Document& fixture;
  make::ProposedEdits proposed;
  bool checks_formats;  ///< Not if the fixture has a doubtful one itself.
};

FixtureEdits::FixtureEdits(const Schema& schema, const json::Document& fixture) {
  const std::optional<make::Verdict> verdict = make::verdict_on(schema, std::string(fixture.source()));
  const bool checks_formats = verdict && verdict->conformity != Conformity::wrong_format;
  plan_ = std::make_shared<const Plan>(Plan{schema, fixture, make::edits_of(schema, fixture), checks_formats});
}

std::size_t FixtureEdits::size() const { return plan_->proposed.edits.size(); }
std::size_t FixtureEdits::first_invalid() const { return plan_->proposed.first_invalid; }

std::optional<FixtureEdit> FixtureEdits::at(std::size_t number) const {
  FixtureEdit edit = plan_->proposed.edits[number];
  std::optional<make::Verdict> verdict =
      make::verdict_on(plan_->schema, make::spliced(plan_->fixture.source(), edit.splice), plan_->checks_formats);
  if (!verdict || (edit.kind == "wrong-format" && verdict->conformity == Conformity::valid)) return std::nullopt;
  edit.conformity = verdict->conformity;
  edit.broken = std::move(verdict->broken);
  if (edit.broken) edit.broken->change = edit.change;
  return edit;
}

}  // namespace jostle::schema

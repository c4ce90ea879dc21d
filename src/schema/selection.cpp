#include "schema/selection.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>

#include "base/random.hpp"
#include "base/words.hpp"
#include "mutate/catalogue.hpp"

namespace jostle::schema {
namespace {

std::vector<std::string> names_in(std::span<const std::string> lists) {
  std::vector<std::string> names;
  for (const std::string& list : lists) std::ranges::move(split(list, ","), std::back_inserter(names));
  return names;
}

}  // namespace

Selection select(std::span<const std::string> only, std::span<const std::string> skip, const std::string& otherwise) {
  std::vector<std::string> wanted = names_in(only);
  std::vector<std::string> unwanted = names_in(skip);
  const bool is_wanted = std::erase(wanted, source_name) > 0 || only.empty() || std::ranges::count(wanted, "all") > 0;
  const bool is_unwanted = std::erase(unwanted, source_name) > 0;
  Selection chosen{is_wanted && !is_unwanted, mutate::select(wanted, unwanted, otherwise)};
  if (wanted.empty() && !only.empty()) chosen.mutagens.clear();
  return chosen;
}

bool stays_within(const json::Document& fixture, const FixtureEdit& edit, const mutate::Places& places) {
  if (places.empty()) return true;
  const json::Span span = edit.splice.span;
  bool drops_a_value = false;
  for (json::TokenId id = edit.place; id < fixture[edit.place].next; ++id) {
    if (fixture[id].begin < span.begin || fixture[id].end > span.end || fixture.kind(id) == json::Kind::key) continue;
    if (!places[id]) return false;
    drops_a_value = true;
  }
  return drops_a_value || places[edit.place];
}

void visit_edits(const Schema& schema, const json::Document& fixture, const EditChoice& choice,
                 const std::function<bool(const FixtureEdit&)>& visit) {
  const FixtureEdits edits(schema, fixture);
  std::vector<std::size_t> order(edits.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  if (choice.seed) Random(*choice.seed).shuffle(std::span(order));
  for (const std::size_t number : order) {
    const std::optional<FixtureEdit> edit = edits.at(number);
    if (edit && edit->conformity == choice.conformity && stays_within(fixture, *edit, choice.places) && !visit(*edit))
      return;
  }
}

}  // namespace jostle::schema

#include "probe/schema_members.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "schema/make/fixture_edits.hpp"
#include "schema/standing.hpp"

namespace jostle::probing {
namespace {

constexpr std::size_t most_schema_members = 48;

/// Each edit that is looked at has the whole fixture validated.
constexpr std::size_t most_validated_bytes = 32U << 20;

/// The new member's text, if adding it is all that the edit does.
std::optional<std::string> added_member(const json::Document& fixture, const schema::FixtureEdit& edit) {
  if (edit.member.empty() || edit.broken || fixture.member(edit.place, edit.member)) return std::nullopt;
  const auto edited = json::try_parse(json::render(fixture, json::Edits{edit.splice}).bytes).document;
  const auto member = edited ? edited->member(edit.place, edit.member) : std::nullopt;
  return edited && member ? std::optional(std::string(edited->text(edited->entry(*member)))) : std::nullopt;
}

/// An empty object gets its members as one addition, since any addition must be free to go without leaving a comma.
void add_member(std::vector<json::Addition>& additions, const json::Document& fixture, json::TokenId object,
                const std::string& member) {
  const json::Children members = fixture.children(object);
  const auto earlier = std::ranges::find(additions, object, &json::Addition::place);
  if (members.empty() && earlier != additions.end()) {
    earlier->text += formatted(",{}", member);
    return;
  }
  additions.push_back({.at = members.empty() ? fixture[object].begin + 1 : fixture[members.to_vector().back()].end,
                       .text = members.empty() ? member : formatted(",{}", member),
                       .place = object,
                       .name = "a member of the schema"});
}

}  // namespace

std::vector<spell::Offer> offer_schema_members(const schema::Schema& schema, const json::Document& fixture) {
  const schema::FixtureEdits edits(schema, fixture);
  const std::size_t count = std::min(edits.first_invalid(), most_validated_bytes / (fixture.source().size() + 4096));
  std::set<std::pair<json::TokenId, std::string>> taken;
  std::vector<json::Addition> additions;
  for (std::size_t number = 0; number < count && taken.size() < most_schema_members; ++number) {
    const std::optional<schema::FixtureEdit> edit = edits.at(number);
    const auto member =
        edit && !taken.contains({edit->place, edit->member}) ? added_member(fixture, *edit) : std::nullopt;
    if (!edit || !member) continue;
    std::vector<json::Addition> more = additions;
    add_member(more, fixture, edit->place, *member);
    json::lay_out(more);
    if (standing_of(schema, json::extended_text(fixture, more), fixture.source()).kind != schema::Standing::Kind::valid)
      continue;
    additions = std::move(more);
    taken.emplace(edit->place, edit->member);
  }
  std::vector<spell::Offer> offers;
  offers.reserve(additions.size());
  for (json::Addition& addition : additions) offers.push_back({std::move(addition)});
  return offers;
}

}  // namespace jostle::probing

#include "learn/refusals/changes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "learn/splices.hpp"

namespace jostle::learn::refusals {
namespace {

bool conflict(const Change& left, const Change& right, const json::Document& document) {
  const auto covers = [&](const Change& outer, const Change& inner) {
    return outer.kind != Change::Kind::add && outer.token <= inner.token && inner.token < document[outer.token].next;
  };
  return covers(left, right) || covers(right, left) || (left.token == right.token && left.name == right.name);
}

/// The members that one object gains and loses. They share its commas, so their edits are made together.
struct MemberChanges {
  std::vector<std::string> added;
  std::set<json::TokenId> removed;
};

void edit_members(json::TokenId object, MemberChanges members, const json::Document& document, json::Edits& edits) {
  if (!members.added.empty() && members.removed.empty()) {
    edits.emplace_back(appending(document, object, joined(members.added, ",")));
  } else if (!members.added.empty()) {
    const json::TokenId first = members.removed.extract(members.removed.begin()).value();
    edits.emplace_back(json::Splice{document.entry(first), joined(members.added, ",")});
  }
  while (!members.removed.empty()) {
    const json::TokenId first = members.removed.extract(members.removed.begin()).value();
    json::TokenId last = first;
    while (members.removed.erase(document[last].next + 1) > 0) last = document[last].next + 1;
    edits.emplace_back(json::Splice{json::removal(document, first, last), ""});
  }
}

}  // namespace

json::Edits edits_for(const Changes& changes, const Surroundings& around) {
  const json::Document& document = around.document();
  json::Edits edits;
  Changes made;
  std::map<json::TokenId, MemberChanges> objects;
  for (const Change& change : changes) {
    if (std::ranges::any_of(made, [&](const Change& other) { return conflict(change, other, document); })) continue;
    made.push_back(change);
    switch (change.kind) {
      case Change::Kind::replace: edits.emplace_back(replacing(document, change.token, change.value)); break;
      case Change::Kind::remove: objects[around.parent(change.token)].removed.insert(change.token); break;
      case Change::Kind::add: objects[change.token].added.push_back(member_text(change.name, change.value));
    }
  }
  for (const auto& [object, members] : objects) edit_members(object, members, document, edits);
  return edits;
}

}  // namespace jostle::learn::refusals

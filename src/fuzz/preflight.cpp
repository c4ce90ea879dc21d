#include "fuzz/preflight.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "engine/untestable.hpp"
#include "fuzz/promises.hpp"
#include "jostle/error.hpp"
#include "oracle/altered.hpp"

namespace jostle::fuzzing {

void expect_cases_for(const Scope& scope, std::span<const engine::FixtureSource> fixtures) {
  std::vector<std::pair<std::string, const json::Pattern*>> idle;
  idle.reserve(scope.at.size() + scope.except.size() + scope.promises.size());
  for (const json::Pattern& at : scope.at) idle.emplace_back("--at " + shell_word(at.text()), &at);
  for (const json::Pattern& except : scope.except) idle.emplace_back("--except " + shell_word(except.text()), &except);
  std::set<std::string> untested;
  if (scope.ignores_unknown) untested.emplace("--ignores-unknown");
  for (const Promise& promise : scope.promises) {
    idle.emplace_back(promise.option(), &promise.pattern);
    untested.insert(promise.option());
  }
  for (const json::Pattern& kept : scope.keeps) {
    idle.emplace_back(keeps_option(kept), &kept);
    untested.insert(keeps_option(kept));
  }
  for (const engine::FixtureSource& source : fixtures) {
    if (idle.empty() && untested.empty()) return;
    try {
      const engine::Fixture fixture = source.load();
      std::erase_if(idle, [&](const auto& entry) { return !entry.second->find_all(fixture.document()).empty(); });
      if (!untested.empty()) Promises(fixture.document(), scope).cross_off(untested);
    } catch (const Error&) {
      return;  // The run names it, and it may be the one that would match.
    }
  }
  if (!idle.empty()) fail("{} matches nothing in any fixture", idle.front().first);
  if (!untested.empty()) fail("no case tests {} with these mutagens and places", *untested.begin());
}

void expect_kept_values(const Scope& scope, const engine::Origin& origin) {
  for (const json::Pattern& pattern : scope.keeps) {
    const std::vector<json::TokenId> values = scalars_under(*origin.document, pattern);
    const auto is_repeated = [&](json::TokenId id) { return oracle::is_repeated(origin.baseline, id); };
    if (!values.empty() && std::ranges::none_of(values, is_repeated))
      throw engine::Untestable(
          formatted("{} cannot be tested: the reply to the fixture does not repeat that value", keeps_option(pattern)));
  }
}

}  // namespace jostle::fuzzing

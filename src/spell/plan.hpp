#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "json/edit.hpp"
#include "spell/catalogue.hpp"
#include "spell/enrich.hpp"

namespace jostle::spell {

/// Which spellings to try, and what the program can be given.
struct Scope {
  Selection spellings;
  std::bitset<family_count> skipped_families;  ///< Left out of the serializers' spellings too.
  std::uint64_t seed = 1;
  std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max();
  bool takes_cuts = true;
  bool one_line = false;
};

/// Throws Error for an unknown name.
Scope make_scope(std::span<const std::string> only, std::span<const std::string> skip);

/// A case, as a recipe: spellings to apply together.
struct Recipe {
  Selection spellings;
  Base base = Base::fixture;
  std::uint64_t growth = 0;  ///< The bytes that it adds to its document,
  std::uint64_t room = 0;    ///< and those that could still be added within the limit.
};

/// Those extras with which a spelling of the scope is tried.
std::vector<const ExtraRow*> extras_for(const Scope& scope);

json::Edits edits_of(const Selection& spellings, const json::Document& document, const Scope& scope);

/// The same as rendering those edits, in much less memory.
json::Input respell(const Selection& spellings, const json::Document& document, const Scope& scope);

struct Plan {
  std::vector<Recipe> recipes;
  std::uint64_t too_large = 0;
};

/// Calls `work` for the numbers below `count`, in any order and on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// One recipe for each spelling that gives new bytes, which takes rendering them all. An excerpt of the fixture, if
/// there is one, settles that for most. Their growth is then an estimate, so a run may yet turn out too large.
Plan make_plan(const json::Document& fixture, const json::Document* excerpt, std::span<const Enriched> enriched,
               const Scope& scope, const ForEach& for_each);

/// The same without an enriched form, and one at a time, with each input given to `take` as it is made.
Plan respell_each(const json::Document& document, const Scope& scope,
                  const std::function<void(const Spelling&, const json::Input&)>& take);

/// Lets spellings that touch different tokens share a run: always numbers and strings, and others until `most` is met.
/// No run grows past the limit of bytes.
void combine(std::vector<Recipe>& recipes, std::size_t most);

}  // namespace jostle::spell

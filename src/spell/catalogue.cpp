#include "spell/catalogue.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::spell {
namespace {

/// Some faults need two unusual things at once.
Spelling mix(std::string name, const std::vector<Spelling>& known, const std::vector<std::string>& names) {
  std::vector<Spelling> parts;
  std::ranges::copy_if(known, std::back_inserter(parts),
                       [&](const Spelling& spelling) { return std::ranges::count(names, spelling.name) != 0; });
  return {std::move(name), Group::mix, Rarity::unusual, joined(names, ", ") + " together",
          [parts = std::move(parts)](const json::Document& document, std::uint64_t seed, const json::EditSink& out) {
            for (const Spelling& part : parts) part.make(document, seed, out);
          }};
}

std::vector<Spelling> build_catalogue() {
  std::vector<Spelling> all;
  for (const auto table : {serializer_spellings, order_spellings, whitespace_spellings, string_spellings,
                           number_spellings, framing_spellings}) {
    std::ranges::move(table(), std::back_inserter(all));
  }
  all.push_back(mix("mix-dense", all, {"reversed", "compact", "value-all", "key-all", "scientific"}));
  all.push_back(mix("mix-airy", all, {"rotated", "airy", "value-non-ascii", "key-non-ascii", "point-zero"}));
  return all;
}

bool is_called(const Spelling& spelling, std::string_view name) {
  const auto family = spelling.family();
  return name == spelling.name || (family && name == name_of(*family)) ||
         (name == "everyday" && spelling.group == Group::serializer);
}

std::vector<std::string> checked_names(std::span<const std::string> lists, std::string_view flag) {
  std::vector<std::string> known{"everyday"};
  for (int family = 0; family < family_count; ++family) known.emplace_back(name_of(static_cast<Family>(family)));
  for (const Spelling& spelling : catalogue()) known.push_back(spelling.name);

  std::vector<std::string> names;
  for (const std::string& list : lists) {
    for (const std::string& name : split(list, ",")) {
      names.push_back(name);
      if (std::ranges::count(known, name) != 0) continue;
      const std::string guess = nearest(name, known);
      fail("{}: no family or spelling is called '{}'; {}`jostle respell --list` has them all", flag, visible(name),
           guess.empty() ? "" : formatted("did you mean {}? ", guess));
    }
  }
  return names;
}

}  // namespace

std::string_view name_of(Family family) {
  constexpr std::array<std::string_view, family_count> names{"order", "whitespace", "string", "number", "framing"};
  return names.at(static_cast<std::size_t>(family));
}

json::Edits Spelling::edits(const json::Document& document, std::uint64_t seed) const {
  return json::collect([&](const json::EditSink& out) { make(document, seed, out); });
}

std::optional<Family> Spelling::family() const {
  switch (group) {
    case Group::order: return Family::order;
    case Group::whitespace: return Family::whitespace;
    case Group::value:
    case Group::key: return Family::string;
    case Group::number: return Family::number;
    case Group::padding:
    case Group::delivery:
    case Group::boundary: return Family::framing;
    default: return std::nullopt;
  }
}

const std::vector<Spelling>& catalogue() {
  static const std::vector<Spelling> all = build_catalogue();
  return all;
}

Selection select(std::span<const std::string> only, std::span<const std::string> skip) {
  const std::vector<std::string> wanted = checked_names(only, "--only");
  const std::vector<std::string> unwanted = checked_names(skip, "--skip");
  Selection chosen;
  for (const Spelling& spelling : catalogue()) {
    const auto called = [&](const std::string& name) { return is_called(spelling, name); };
    // A mix would bring back what was skipped.
    const bool by_default = wanted.empty() && (spelling.group != Group::mix || unwanted.empty());
    if ((by_default || std::ranges::any_of(wanted, called)) && std::ranges::none_of(unwanted, called)) {
      chosen.push_back(&spelling);
    }
  }
  if (chosen.empty()) fail("--only and --skip leave no spelling to try");
  return chosen;
}

}  // namespace jostle::spell

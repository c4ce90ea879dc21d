#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "mutate/catalogue.hpp"

namespace jostle::mutate {
namespace {

enum class Purpose : std::uint8_t { choosing, leaving_out };

bool is_named_by(const Mutagen& mutagen, std::string_view name, Purpose purpose) {
  if (name == mutagen.name || name == mutagen.set) return true;
  if (purpose == Purpose::choosing && is_inferring(mutagen)) return false;
  return name == "all" || (name == "valid" && mutagen.validity() == Validity::valid);
}

[[noreturn]] void refuse(std::string_view name) {
  std::vector<std::string> known = {"valid", "all"};
  for (const Mutagen& mutagen : catalogue()) {
    known.emplace_back(mutagen.name);
    known.emplace_back(mutagen.set);
  }
  const std::string guess = nearest(name, known);
  fail("unknown mutagen {}; {}", shell_word(name),
       guess.empty() ? "see `jostle mutate --list`" : formatted("did you mean {}?", guess));
}

/// Which rows of the catalogue the lists name.
std::vector<bool> named_by(std::span<const std::string> lists, Purpose purpose) {
  std::vector<bool> named(catalogue().size());
  for (const std::string_view list : lists) {
    for (const std::string& name : split(list, ",")) {
      if (std::ranges::none_of(catalogue(), [&](const Mutagen& row) { return is_named_by(row, name, purpose); }))
        refuse(name);
      for (std::size_t row = 0; row < named.size(); ++row)
        named[row] = named[row] || is_named_by(catalogue()[row], name, purpose);
    }
  }
  return named;
}

}  // namespace

bool is_inferring(const Mutagen& mutagen) { return inferring_sets.find(mutagen.set) != std::string_view::npos; }

std::string every_set() {
  std::vector<std::string> sets;
  for (const Mutagen& mutagen : catalogue()) add_once(sets, mutagen.set);
  return joined(sets, ",");
}

std::vector<const Mutagen*> select(std::span<const std::string> only, std::span<const std::string> skip,
                                   const std::string& otherwise) {
  const std::vector<bool> wanted = named_by(only.empty() ? std::span(&otherwise, 1) : only, Purpose::choosing);
  const std::vector<bool> skipped = named_by(skip, Purpose::leaving_out);
  std::vector<const Mutagen*> chosen;
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    if (wanted[row] && !skipped[row]) chosen.push_back(&catalogue()[row]);
  }
  return chosen;
}

}  // namespace jostle::mutate

#include "fuzz/phase.hpp"

#include <algorithm>
#include <array>

#include "base/quantity.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/value.hpp"

namespace jostle::fuzzing {

Phase phase_of(const mutate::Mutagen& mutagen, std::string_view choice, json::Kind kind) {
  if (mutagen.sizes && whole_number(choice) > mutagen.sizes->unusual) return Phase::extreme_size;
  if (mutagen.validity() != mutate::Validity::valid) return Phase::syntax;
  if (is_inferring(mutagen)) return Phase::inferred;
  if (mutagen.action == mutate::Action::remove) return Phase::emptied;
  if (mutagen.action != mutate::Action::replace || mutagen.set == "structure") return Phase::structure;
  const bool is_empty = choice == "[]" || choice == "{}" || choice == R"("")";
  if (choice == "null" || mutagen.name == "zero" || (is_empty && mutate::kind_of(choice) == kind))
    return Phase::emptied;
  return mutagen.set == "classic" || mutagen.set == "types" ? Phase::wrong_type : Phase::boundary;
}

bool has_phase(const mutate::Mutagen& mutagen, Phase phase) {
  return std::ranges::any_of(mutagen.choices, [&](std::string_view choice) {
    const auto is_in_phase = [&](json::Kind kind) { return phase_of(mutagen, choice, kind) == phase; };
    return std::ranges::any_of(std::array{json::Kind::string, json::Kind::array, json::Kind::object}, is_in_phase);
  });
}

}  // namespace jostle::fuzzing

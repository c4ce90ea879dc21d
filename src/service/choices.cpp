#include "service/choices.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/pattern.hpp"
#include "schema/make/fixture_edits.hpp"
#include "schema/selection.hpp"
#include "schema/standing.hpp"
#include "spell/plan.hpp"

namespace jostle::service {
namespace {

using fuzzing::FuzzSettings;

struct PatternOption {
  std::string_view name;
  std::vector<std::string> FuzzSettings::* values;
};
constexpr auto pattern_options = std::to_array<PatternOption>({{"--at", &FuzzSettings::at},
                                                               {"--except", &FuzzSettings::except},
                                                               {"--keeps", &FuzzSettings::keeps},
                                                               {"--must-reject", &FuzzSettings::must_reject}});

bool applies_to(const json::Document& fixture, const PatternOption& option, std::string_view value) {
  if (option.values == &FuzzSettings::must_reject) {
    if (value.find(':') == std::string_view::npos) return true;
    value.remove_prefix(value.find(':') + 1);
  }
  return !json::pattern_for(option.name, value).find_all(fixture).empty();
}

bool is_taken_by(const std::function<void()>& select) {
  try {
    select();
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool has_rule_to_break(const schema::Schema& schema, const json::Document& fixture, const FuzzSettings& fuzzing) {
  const auto patterns = [](const std::vector<std::string>& texts) {
    return std::vector<json::Pattern>(texts.begin(), texts.end());
  };
  bool has_one = false;
  const schema::EditChoice choice{.conformity = schema::Conformity::invalid,
                                  .places = mutate::places_of(fixture, patterns(fuzzing.at), patterns(fuzzing.except))};
  schema::visit_edits(schema, fixture, choice, [&](const schema::FixtureEdit&) {
    has_one = true;
    return false;
  });
  return has_one;
}

void divide(std::span<const std::string> lists, std::vector<std::string>& spellings,
            std::vector<std::string>& mutagens) {
  for (const std::string& list : lists) {
    for (const std::string& name : split(list, ",")) {
      const bool is_spelling = is_taken_by([&] { spell::make_scope({&name, 1}, {}); });
      const bool is_mutagen = is_taken_by([&] { schema::select({&name, 1}, {}, "all"); });
      if (!is_spelling && !is_mutagen)
        fail("{} is neither a spelling nor a mutagen; see `jostle respell --list` and `jostle mutate --list`",
             shell_word(name));
      if (is_spelling) spellings.push_back(name);
      if (is_mutagen) mutagens.push_back(name);
    }
  }
}

}  // namespace

DividedNames divide_names(const engine::Settings& settings) {
  Names probe;
  Names fuzz;
  divide(settings.only, probe.only, fuzz.only);
  divide(settings.skip, probe.skip, fuzz.skip);
  DividedNames divided;
  if (settings.only.empty() || !probe.only.empty()) divided.probe = probe;
  if (settings.only.empty() || !fuzz.only.empty()) divided.fuzz = fuzz;
  return divided;
}

std::optional<FuzzSettings> settings_for(const json::Document& fixture, FuzzSettings fuzzing) {
  const bool is_aimed = !fuzzing.at.empty();
  for (const PatternOption& option : pattern_options)
    std::erase_if(fuzzing.*option.values,
                  [&](const std::string& value) { return !applies_to(fixture, option, value); });
  if (is_aimed && fuzzing.at.empty()) return std::nullopt;
  return fuzzing;
}

void add_schema_promise(FuzzSettings& fuzzing, const schema::Choice& schemas, const Names& names,
                        const json::Document& fixture) {
  std::erase(fuzzing.must_reject, "invalid");
  const bool has_cases = schemas.input && schema::select(names.only, names.skip, "all").has_schema_cases;
  if (!has_cases ||
      standing_of(*schemas.input, fixture.source(), fixture.source()).kind != schema::Standing::Kind::valid) {
    fuzzing.must_accept.clear();
  } else if (has_rule_to_break(*schemas.input, fixture, fuzzing)) {
    fuzzing.must_reject.emplace_back("invalid");
  }
}

void expect_patterns_to_match(std::span<const json::Document> fixtures, const FuzzSettings& fuzzing) {
  for (const PatternOption& option : pattern_options) {
    for (const std::string& value : fuzzing.*option.values) {
      const auto applies = [&](const json::Document& fixture) { return applies_to(fixture, option, value); };
      if (!fixtures.empty() && std::ranges::none_of(fixtures, applies))
        fail("{} {} matches nothing in the body of any operation", option.name, shell_word(value));
    }
  }
}

}  // namespace jostle::service

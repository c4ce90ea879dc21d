#include "probe/enrichment.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>

#include "base/words.hpp"
#include "engine/steady_words.hpp"
#include "json/string.hpp"
#include "mutate/safety.hpp"
#include "probe/schema_members.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

constexpr int most_enrichment_tries = 24;
constexpr std::size_t most_enriched_strings = 256;
constexpr std::size_t most_complaint_bytes = 4096;
/// Of what is left of --max-time.
constexpr double enrichment_share = 1.0 / 3;

/// How likely a string is to be free text that the result depends on.
int promise_of(std::string_view content, bool shows) {
  const auto is_wordy = [](char byte) { return byte == ' ' || static_cast<unsigned char>(byte) >= 0x80; };
  const bool is_capitalized = content.size() > 1 && content[0] >= 'A' && content[0] <= 'Z' && content[1] >= 'a';
  const bool is_code = !content.empty() && content[0] >= '0' && content[0] <= '9';
  return (shows ? 3 : 0) + (!is_code && (is_capitalized || std::ranges::any_of(content, is_wordy)) ? 2 : 0) -
         (is_code ? 1 : 0);
}

/// Whether a longer string could not be another host, port or command, or a path outside its folder.
bool can_grow_safely(const json::Document& fixture, std::span<const json::TokenId> parents, json::TokenId string) {
  const std::string_view name = mutate::place_name(fixture, parents, string);
  const std::string text = json::unescape(fixture.content(string));
  return mutate::is_harmless(name, text, text + "x") && mutate::is_harmless(name, text, text + "\u00e9");
}

/// How many values of each type a result has.
std::array<std::size_t, 8> kinds_in(const compare::Result& result) {
  std::array<std::size_t, 8> counts{};
  for (json::TokenId id = 0; result.document && id < result.document->size(); ++id)
    ++counts.at((*result.document)[id].kind_bits);
  return counts;
}

std::string_view start_of_output(const oracle::Baseline& baseline) {
  return std::string_view(baseline.reply.output).substr(0, 1 << 16);
}

/// The excerpt with its baseline, if the program is seen to work through its elements as through the fixture's. One
/// that does not repeat their strings could be skipping it unnoticed, as it might for a count that no longer fits.
std::optional<engine::Origin> origin_for(const spell::Excerpt& excerpt, engine::FixtureRun& test,
                                         const engine::Origin& whole, Seconds most_time) {
  constexpr std::size_t fewest_repeated_strings = 16;
  std::vector<std::string_view> repeated = spell::strings_of_shortened_array(excerpt, *whole.document);
  const auto is_missing_in = [](std::string_view output) {
    return [output](std::string_view text) { return output.find(text) == std::string_view::npos; };
  };
  std::erase_if(repeated, is_missing_in(start_of_output(whole.baseline)));
  if (repeated.size() < fewest_repeated_strings || most_time <= Seconds(0)) return std::nullopt;
  target::Reply failure;
  std::optional<oracle::Baseline> baseline =
      test.try_baseline(std::string(excerpt.document.source()), most_time, failure);
  const auto is_kept = [](std::size_t before, std::size_t after) { return before == 0 || after > 0; };
  if (!baseline || std::ranges::any_of(repeated, is_missing_in(baseline->reply.output)) ||
      !std::ranges::equal(kinds_in(whole.baseline.result), kinds_in(baseline->result), is_kept))
    return std::nullopt;
  return engine::Origin{&excerpt.document, std::move(*baseline)};
}

/// Runs enriched documents, and keeps the baseline of the last of each base that the program did its work on.
class EnrichmentTrials {
 public:
  EnrichmentTrials(engine::FixtureRun& test, const engine::Origin& plain, Seconds time_to_leave)
      : test_(&test), plain_(&plain), time_to_leave_(time_to_leave) {
    const json::Document& fixture = *plain.document;
    const std::string_view output = start_of_output(plain.baseline);
    strings_ = spell::representatives(fixture, most_enriched_strings,
                                      [&](json::TokenId id) { return fixture.kind(id) == json::Kind::string; });
    std::ranges::copy_if(strings_, std::back_inserter(shown_),
                         [&](json::TokenId id) { return output.find(fixture.content(id)) != std::string_view::npos; });
    const std::vector<json::TokenId> parents = fixture.parents();
    std::erase_if(strings_, [&](json::TokenId id) { return !can_grow_safely(fixture, parents, id); });
    std::ranges::stable_sort(strings_, std::greater(), [&](json::TokenId id) {
      return promise_of(fixture.content(id), std::ranges::count(shown_, id) > 0);
    });
  }

  /// The most promising first.
  std::span<const json::TokenId> strings() const { return strings_; }

  spell::Reception receive(spell::Base base, const json::Document& document) {
    const Seconds time = test_->time_left() - time_to_leave_;
    if (time <= Seconds(0)) {
      test_->note("--max-time left additions to the fixture untried");
      return {.is_costly = true};
    }
    target::Reply failure;
    std::optional<oracle::Baseline> baseline = test_->try_baseline(std::string(document.source()), time, failure);
    if (baseline && does_the_same_work(*baseline)) {
      baselines_.insert_or_assign(base, std::move(*baseline));
      return {.is_taken = true};
    }
    const bool is_late = failure.ending == target::Ending::timed_out;
    if (is_late)
      test_->note("the program did not answer the fixture with other values in time, so those were left out");
    return {
        .is_costly = is_late,
        .complaint = failure.errors.substr(0, most_complaint_bytes) + failure.output.substr(0, most_complaint_bytes)};
  }

  /// Whether the result has lost a word of the fixture's, as when `ok` has become `incomplete`.
  bool has_other_words(spell::Base base) const {
    const std::string output = lower_case(start_of_output(baselines_.at(base)));
    return std::ranges::any_of(engine::steady_words(plain_->baseline.reply.output),
                               [&](const std::string& word) { return output.find(word) == std::string::npos; });
  }

  /// Null unless the result is steady.
  const engine::Origin* add_origin(const spell::Enriched& enriched) {
    static constexpr auto descriptions = std::to_array<std::string_view>(
        {"the fixture", "the fixture with more in its strings and numbers",
         "the fixture with more members and elements", "the fixture with more members of the schema",
         "the fixture with more in its strings"});
    return test_->add_origin({.document = &enriched.document,
                              .baseline = std::move(baselines_.at(enriched.base)),
                              .additions = enriched.additions,
                              .description = descriptions.at(static_cast<std::size_t>(enriched.base))});
  }

 private:
  /// With another `type` a program may succeed by skipping the document, and then no spelling would matter.
  bool does_the_same_work(const oracle::Baseline& other) const {
    const auto still_shows = [&](json::TokenId id) {
      return other.reply.output.find(plain_->document->content(id)) != std::string::npos;
    };
    return std::ranges::all_of(shown_, still_shows) &&
           std::ranges::equal(kinds_in(plain_->baseline.result), kinds_in(other.result), std::less_equal());
  }

  engine::FixtureRun* test_;
  const engine::Origin* plain_;
  Seconds time_to_leave_;
  std::vector<json::TokenId> strings_;
  std::vector<json::TokenId> shown_;  ///< Those that the fixture's output has.
  std::map<spell::Base, oracle::Baseline> baselines_;
};

/// Other words may be just the effect of a sign, which its spellings have to keep. But they may mean that the program
/// skips the document, so the strings then get one of their own.
void separate_strings_if_in_doubt(std::vector<spell::Enriched>& found, const json::Document& fixture,
                                  EnrichmentTrials& trials) {
  const auto richer = std::ranges::find(found, spell::Base::richer_values, &spell::Enriched::base);
  if (richer == found.end() || !trials.has_other_words(richer->base)) return;
  std::optional<spell::Enriched> strings = spell::with_strings_alone(*richer, fixture);
  if (strings && strings->additions.size() == richer->additions.size()) return;
  if (strings && (!trials.receive(strings->base, strings->document).is_taken || trials.has_other_words(strings->base)))
    return;
  richer->is_doubtful = true;
  if (!strings) return;
  std::erase_if(richer->extras,
                [&](const spell::ExtraRow* row) { return std::ranges::count(strings->extras, row) > 0; });
  found.push_back(std::move(*strings));
}

}  // namespace

std::vector<spell::Enriched> add_enriched_origins(engine::FixtureRun& test,
                                                  const std::optional<spell::Excerpt>& excerpt,
                                                  const spell::Scope& scope, const schema::Schema* schema,
                                                  Origins& origins) {
  const std::vector<const spell::ExtraRow*> wanted = spell::extras_for(scope);
  const engine::Origin& whole = *origins.at(spell::Base::fixture);
  const Seconds time_to_leave = test.time_left() * (1 - enrichment_share);
  // A schema may have rules on the elements of an array.
  const std::optional<engine::Origin> shorter =
      excerpt && !wanted.empty() && schema == nullptr
          ? origin_for(*excerpt, test, whole, test.time_left() - time_to_leave)
          : std::nullopt;
  const engine::Origin& plain = shorter ? *shorter : whole;
  EnrichmentTrials trials(test, plain, time_to_leave);
  std::vector<spell::Enriched> found = spell::enrich(
      *plain.document, trials.strings(), wanted, most_enrichment_tries,
      [&](spell::Base base, const json::Document& document) { return trials.receive(base, document); },
      schema != nullptr ? offer_schema_members(*schema, *plain.document) : std::vector<spell::Offer>());
  separate_strings_if_in_doubt(found, *plain.document, trials);
  std::vector<spell::Enriched> steady;
  steady.reserve(found.size());  // The origins point into it.
  bool lacks_characters =
      !trials.strings().empty() && std::ranges::count(wanted, spell::Extra::characters, &spell::ExtraRow::extra) > 0;
  for (spell::Enriched& enriched : found) {
    if (excerpt && shorter) spell::add_omissions(enriched.additions, *excerpt, *whole.document);
    if (const engine::Origin* const origin = trials.add_origin(steady.emplace_back(std::move(enriched)))) {
      origins[steady.back().base] = origin;
      lacks_characters = lacks_characters && steady.back().extras.front()->extra != spell::Extra::characters;
    } else {
      steady.pop_back();
    }
  }
  if (shorter && !steady.empty())
    test.note("the fixture is large, so additions such as emoji were tried in a copy with shorter arrays");
  if (lacks_characters)
    test.note_unless_service(
        "no string was found that takes emoji and other additions; put them in the fixture to have them tried");
  return steady;
}

}  // namespace jostle::probing

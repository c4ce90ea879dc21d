#include "probe/enrichment.hpp"

#include <algorithm>
#include <array>

#include "spell/enrich.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

constexpr int enrichment_runs = 15;
constexpr std::size_t most_enriched_strings = 256;

/// How likely a string is to be free text that the result depends on.
int promise_of(std::string_view content, bool shows) {
  const auto is_wordy = [](char byte) { return byte == ' ' || static_cast<unsigned char>(byte) >= 0x80; };
  const bool is_capitalized = content.size() > 1 && content[0] >= 'A' && content[0] <= 'Z' && content[1] >= 'a';
  const bool is_code = !content.empty() && content[0] >= '0' && content[0] <= '9';
  return (shows ? 3 : 0) + (!is_code && (is_capitalized || std::ranges::any_of(content, is_wordy)) ? 2 : 0) -
         (is_code ? 1 : 0);
}

/// How many values of each type a result has.
std::array<std::size_t, 8> kinds_in(const compare::Result& result) {
  std::array<std::size_t, 8> counts{};
  for (json::TokenId id = 0; result.document && id < result.document->size(); ++id)
    ++counts.at((*result.document)[id].kind_bits);
  return counts;
}

}  // namespace

const engine::Origin* add_enriched_origin(engine::FixtureRun& test, const engine::Origin& plain,
                                          std::optional<json::Document>& storage) {
  const json::Document& fixture = *plain.document;
  const std::string_view output = std::string_view(plain.baseline.reply.output).substr(0, 1 << 16);
  const auto shows = [&](json::TokenId id) { return output.find(fixture.content(id)) != std::string_view::npos; };
  std::vector<json::TokenId> strings = spell::representatives(
      fixture, most_enriched_strings, [&](json::TokenId id) { return fixture.kind(id) == json::Kind::string; });
  std::vector<json::TokenId> shown;
  std::ranges::copy_if(strings, std::back_inserter(shown), shows);
  std::ranges::stable_sort(strings, std::greater(), [&](json::TokenId id) {
    return promise_of(fixture.content(id), std::ranges::count(shown, id) > 0);
  });

  // With another `type` a program may succeed by skipping the document, and then no spelling would matter.
  const auto does_the_same_work = [&](const oracle::Baseline& other) {
    const auto still_shows = [&](json::TokenId id) {
      return other.reply.output.find(fixture.content(id)) != std::string::npos;
    };
    return std::ranges::all_of(shown, still_shows) &&
           std::ranges::equal(kinds_in(plain.baseline.result), kinds_in(other.result), std::less_equal());
  };
  std::optional<oracle::Baseline> baseline;
  bool was_refused = false;
  auto enriched = spell::enrich(fixture, strings, enrichment_runs - 1, [&](const json::Document& document) {
    auto candidate = test.try_baseline(std::string(document.source()));
    const bool is_taken = candidate && does_the_same_work(*candidate);
    if (is_taken) baseline = std::move(candidate);
    was_refused = was_refused || !is_taken;
    return is_taken;
  });
  if (enriched && baseline) {
    const engine::Origin* const origin =
        test.add_origin({.document = &storage.emplace(std::move(enriched->document)),
                         .baseline = std::move(*baseline),
                         .additions = std::move(enriched->additions),
                         .description = "the fixture with more characters in its strings"});
    if (origin != nullptr) return origin;
  }
  if (was_refused || enriched)
    test.note("no string was found that takes emoji and other additions; put them in the fixture to have them tried");
  return nullptr;
}

}  // namespace jostle::probing

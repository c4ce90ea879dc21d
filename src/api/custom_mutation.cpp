#include "jostle/detail/custom_mutation.hpp"

#include <algorithm>
#include <optional>

#include "base/random.hpp"
#include "jostle/generate.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/space.hpp"
#include "spell/catalogue.hpp"

namespace jostle::detail {
namespace {

using Mutant = std::optional<std::string>;

constexpr int most_tries = 16;
constexpr std::size_t most_token_growth = 32;
constexpr std::size_t largest_generated = 256;

template <typename Items>
const auto& random_item(const Items& items, Random& random) {
  return items[random.below(items.size())];
}

Mutant by_mutagen(const json::Document& document, Random& random) {
  static const std::vector<const mutate::Mutagen*> mutagens = mutate::select({}, {}, "all");
  const mutate::Mutagen* const mutagen = random_item(mutagens, random);
  const mutate::Space space(document, std::span(&mutagen, 1));
  mutate::Mutation mutation;
  if (space.size() == 0 || !space.get(random.below(space.size()), mutation)) return std::nullopt;
  return std::string(mutate::MutantBuffer(document).render(mutation));
}

Mutant by_spelling(const json::Document& document, Random& random) {
  const spell::Spelling& spelling = random_item(spell::catalogue(), random);
  if (spelling.family() == spell::Family::framing) return std::nullopt;  // A function gets its input in one piece.
  const json::Edits edits = spelling.edits(document, random.next());
  if (edits.empty()) return std::nullopt;
  return json::render(document, random.below(4) == 0 ? edits : std::span(&random_item(edits, random), 1)).bytes;
}

/// libFuzzer knows what the program compares its input with. Inside one token, that reaches names and enums that no
/// mutagen could guess, and leaves the document whole.
Mutant within_token(const json::Document& document, Random& random, MutateBytes mutate_bytes) {
  const auto id = static_cast<json::TokenId>(random.below(document.size()));
  const bool is_text = document[id].is_text();
  if (!is_text && document.kind(id) != json::Kind::number) return std::nullopt;
  std::string text = is_text ? json::unescape(document.content(id)) : std::string(document.text(id));
  const std::size_t size = text.size();
  text.resize(size + most_token_growth);
  text.resize(mutate_bytes(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  if (!is_text && !json::try_parse(text).document) return std::nullopt;
  return json::render(document, json::Edits{json::Splice{document.span(id), is_text ? json::quote(text) : text}}).bytes;
}

}  // namespace

std::size_t custom_mutation(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed,
                            MutateBytes mutate_bytes) {
  Random random(seed);
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  // One time in eight is left to libFuzzer's own mutations, which are better at finding the faults of a parser.
  const bool by_bytes = random.below(8) == 0;
  const auto document = by_bytes ? std::nullopt : json::try_parse(std::string(input)).document;
  Mutant mutant;
  for (int tries = 0; document && !mutant && tries < most_tries; ++tries) {
    const std::uint64_t draw = random.below(8);
    mutant = draw < 3   ? by_mutagen(*document, random)
             : draw < 7 ? within_token(*document, random, mutate_bytes)
                        : by_spelling(*document, random);
    if (mutant && (mutant->size() > max_size || *mutant == input)) mutant.reset();
  }
  // So that a corpus without any JSON gets some.
  if (!document && !by_bytes && max_size > 0 && random.below(16) == 0) {
    mutant = generate({.size = 1 + random.below(std::min(max_size, largest_generated)), .seed = seed});
  }
  if (!mutant) return mutate_bytes(data, size, max_size);
  std::ranges::copy(*mutant, data);
  return mutant->size();
}

}  // namespace jostle::detail

// The public range of mutants.
#include <optional>
#include <utility>

#include "json/parse.hpp"
#include "mutate/encode.hpp"
#include "mutate/recipe.hpp"
#include "mutate/sample.hpp"
#include "mutate/value.hpp"

namespace jostle {
namespace {

using detail::Recipe;

void mutate_once(std::string& text, const std::vector<mutate::Part>& parts, Random& random) {
  const json::Document document = mutate::parse_mutant(text);
  const mutate::Space space = mutate::prepare(document, parts, random);
  mutate::Mutation mutation;
  if (!mutate::Sampler(space, Random(random.next())).next(mutation)) return;
  text.replace(mutation.span.begin, mutation.span.size(), mutation.text);
}

/// Takes one random way through the recipe. Each chain is as likely as all the parts together.
void follow(std::string& text, const Recipe& recipe, Random& random) {
  for (std::vector<const Recipe*> pending = {&recipe}; !pending.empty();) {
    const Recipe& next = *pending.back();
    pending.pop_back();
    const std::size_t way = random.below(next.chains.size() + (next.parts.empty() ? 0 : 1));
    if (way == next.chains.size()) {
      mutate_once(text, next.parts, random);
      continue;
    }
    for (std::size_t step = next.chains[way].size(); step-- > 0;) pending.push_back(&next.chains[way][step]);
  }
}

}  // namespace

class Mutants::State {
 public:
  State(std::string_view json, const MutateOptions& options, std::shared_ptr<const Recipe> recipe)
      : document_(json::parse(std::string(json), "the document")),
        recipe_(std::move(recipe)),
        random_(options.seed),
        left_(options.count),
        encoding_(options.encoding),
        buffer_(document_) {
    if (recipe_->chains.empty()) {
      sampler_.emplace(space_.emplace(mutate::prepare(document_, recipe_->parts, random_)), random_);
    } else {
      filter_.emplace(document_);
    }
  }

  bool next(std::string_view& mutant) {
    if (left_ == 0 || !draw(mutant)) return false;
    --left_;
    if (encoding_ != Encoding::utf8) mutant = text_ = mutate::encode(mutant, encoding_);
    return true;
  }

 private:
  bool draw(std::string_view& mutant) {
    if (sampler_ && sampler_->next(mutation_)) {
      mutant = buffer_.render(mutation_);
      return true;
    }
    while (filter_ && !filter_->is_exhausted()) {
      text_ = document_.source();
      follow(text_, *recipe_, random_);
      mutant = text_;
      if (filter_->admits(mutant)) return true;
    }
    return false;
  }

  json::Document document_;
  std::shared_ptr<const Recipe> recipe_;
  Random random_;
  std::uint64_t left_;
  Encoding encoding_;
  mutate::MutantBuffer buffer_;
  std::optional<mutate::Space> space_;  ///< This and the sampler serve a recipe without chains; the filter, one with.
  std::optional<mutate::Sampler> sampler_;
  std::optional<mutate::RepeatFilter> filter_;
  mutate::Mutation mutation_;
  std::string text_;
};

Mutants::Mutants(std::string_view json, const MutateOptions& options)
    : state_(std::make_unique<State>(json, options, options.mutagen.recipe_)) {}
Mutants::Mutants(Mutants&& other) noexcept = default;
Mutants& Mutants::operator=(Mutants&& other) noexcept = default;
Mutants::~Mutants() = default;

Mutants::Iterator Mutants::begin() {
  if (!std::exchange(started_, true)) advance();
  return Iterator(this);
}

void Mutants::advance() { done_ = !state_->next(current_); }

Mutants mutants(std::string_view json, const MutateOptions& options) { return {json, options}; }

}  // namespace jostle

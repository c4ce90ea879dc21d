#include "learn/words/words.hpp"

#include "learn/words/collect.hpp"
#include "learn/words/rank.hpp"

namespace jostle::learn {

Words::Words(const WordSources& sources) : index_(std::make_shared<lexicon::Index>(lexicon::collect(sources))) {}

std::vector<std::string> Words::names_near(std::span<const std::string> own, std::span<const std::string> others,
                                           std::size_t most) const {
  return lexicon::ranked_names(*index_, own, others, most);
}

std::vector<std::string> Words::values_near(std::string_view name, std::string_view value, std::size_t most) const {
  return lexicon::ranked_values(*index_, name, value, most);
}

std::vector<std::string> Words::files() const { return index_->files(); }

}  // namespace jostle::learn

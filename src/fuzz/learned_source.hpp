#pragma once

#include <memory>

#include "engine/source.hpp"
#include "fuzz/corpus.hpp"
#include "fuzz/source_input.hpp"

namespace jostle::learn {
class Words;
}

namespace jostle::fuzzing {

/// The cases of a learn::Learner, as edits of the fixture. The words and the corpus may be null, and must outlive it.
std::unique_ptr<engine::LearningSource> learned_source(const SourceInput& input, const learn::Words* words,
                                                       Corpus* corpus, bool is_shard);

}  // namespace jostle::fuzzing

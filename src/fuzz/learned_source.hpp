#pragma once

#include <memory>

#include "engine/source.hpp"
#include "fuzz/corpus.hpp"
#include "fuzz/source_input.hpp"

namespace jostle::learn {
class Words;
}

namespace jostle::fuzzing {

struct LearnedCases {
  std::unique_ptr<engine::LearningSource> source;
  std::size_t left_out = 0;  ///< Documents of the corpus that --at, --except or the rules of safety do not allow.
};

/// The cases of a learn::Learner, as edits of the fixture. The words and the corpus may be null, and must outlive it.
LearnedCases learned_source(const SourceInput& input, const learn::Words* words, Corpus* corpus, bool is_shard);

}  // namespace jostle::fuzzing

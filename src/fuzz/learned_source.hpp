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

/// Each pointer may be null. The words and the corpus must outlive the source.
struct LearningInput {
  const learn::Words* words;
  Corpus* corpus;
  std::shared_ptr<const Coverage> coverage;  ///< Of the fixture.
  bool is_shard;
};

/// The cases of a learn::Learner, as edits of the fixture.
LearnedCases learned_source(const SourceInput& input, LearningInput learning);

}  // namespace jostle::fuzzing

#include "engine/source.hpp"

namespace jostle::engine {

void Source::take_answer(const CaseId& /*id*/, Answer answer, finding::FixtureResult& result) {
  ++(answer == Answer::skipped ? result.skipped : result.cases);
  switch (answer) {
    case Answer::accepted: ++result.tally.accepted; break;
    case Answer::rejected: ++result.tally.rejected; break;
    case Answer::crashed: ++result.tally.crashed; break;
    case Answer::hung: ++result.tally.hung; break;
    case Answer::skipped: break;
  }
}

}  // namespace jostle::engine
